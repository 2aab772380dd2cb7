// Defines what a C++ unit only declares, and mocks its interfaces. Each definition calls a stub.
#pragma once

#include "frontend/cpp/draft.h"

namespace clang {
class CXXRecordDecl;
class FunctionDecl;
}  // namespace clang

namespace logicov::frontend {

void add_stand_in(Workbench& bench, const clang::FunctionDecl& function);

/// Adds a function of this type that a test can pass for the parameter `name`, and gives its name. Nothing if
/// it could not give a result.
std::optional<std::string> add_fake_function(Workbench& bench, clang::QualType signature,
                                             const std::string& name);

/// Adds classes that override the pure virtual methods of `base`, one for each object that a test may have of
/// it, and gives their names.
std::vector<std::string> add_mocks(Workbench& bench, const clang::CXXRecordDecl& base);

}  // namespace logicov::frontend
