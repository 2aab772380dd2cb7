#pragma once

#include "model/type.h"

namespace clang {
class ASTContext;
class FunctionType;
namespace CodeGen {
class CodeGenModule;
}
}  // namespace clang

namespace logicov::frontend {

/// Asks Clang how the arguments and the result of `function` travel in the IR.
void describe_passing(clang::ASTContext& context, clang::CodeGen::CodeGenModule& generator,
                      const clang::FunctionType& function, Type& type);

}  // namespace logicov::frontend
