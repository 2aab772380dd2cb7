// Describes the functions and globals that the generated module names.
#pragma once

#include <vector>

#include "model/unit.h"

namespace clang {
class ASTContext;
class CodeGenerator;
class FunctionDecl;
}  // namespace clang

namespace logicov::frontend {

/// `subjects` are the declarations of the unit's first functions, which are there but for their types.
void read_interface(clang::ASTContext& context, clang::CodeGenerator& generator,
                    const std::vector<clang::FunctionDecl*>& subjects, Unit& unit);

}  // namespace logicov::frontend
