// Adapters through which a test sees more than results: the elements of an object, and the console.
#pragma once

#include "frontend/cpp/draft.h"

namespace clang {
class CXXRecordDecl;
}

namespace logicov::frontend {

/// If the class has `begin` and `end`, adds the calls that count its elements and give one.
void add_iteration(Workbench& bench, const clang::CXXRecordDecl& record, clang::QualType type);

/// If the unit names `std::cin`, `std::cout` or `std::cerr`, adds `logicov::Console`. Tests have a class of
/// that name too.
void add_console(Workbench& bench);

}  // namespace logicov::frontend
