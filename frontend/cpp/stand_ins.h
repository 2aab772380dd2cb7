// Defines what a C++ unit only declares, and mocks its interfaces. Each definition calls a stub.
#pragma once

#include "frontend/cpp/draft.h"

namespace clang {
class CXXRecordDecl;
class FunctionDecl;
}  // namespace clang

namespace logicov::frontend {

void add_stand_in(Workbench& bench, const clang::FunctionDecl& function);

/// Adds a class that overrides the pure virtual methods of `base`, and gives its name.
std::string add_mock(Workbench& bench, const clang::CXXRecordDecl& base);

}  // namespace logicov::frontend
