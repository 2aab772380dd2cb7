// Describes what the module of a C++ unit and its harness names.
#pragma once

#include "frontend/driver/linked_module.h"
#include "frontend/interface/harness.h"
#include "model/unit.h"

namespace clang {
class ASTContext;
class CodeGenerator;
class FunctionDecl;
}  // namespace clang

namespace logicov::frontend {

/// `subjects` are the declarations of the unit's first functions, which lack only their symbols.
void read_cpp_interface(clang::ASTContext& context, clang::CodeGenerator& generator,
                        const std::vector<clang::FunctionDecl*>& subjects, const Harness& harness,
                        const LinkedCode& linked, Unit& unit);

std::string body_symbol(clang::CodeGenerator& generator, const clang::FunctionDecl& function);

}  // namespace logicov::frontend
