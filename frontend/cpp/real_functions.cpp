#include "frontend/cpp/real_functions.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Decl.h>
#include <clang/Basic/SourceManager.h>

#include "frontend/interface/imports.h"

namespace logicov::frontend {

bool RealFunctions::has_code(const clang::FunctionDecl& function) const {
  if (function.isDefined() || function.isTemplateInstantiation() || function.isDefaulted()) return true;
  if (function.isPureVirtual()) return false;
  return linked_ != nullptr
             ? is_linked(function)
             : !function.getASTContext().getSourceManager().isInSystemHeader(function.getLocation());
}

bool RealFunctions::has_value(const clang::VarDecl& variable) const {
  return variable.getDefinition() != nullptr || linked_ == nullptr || is_linked(variable);
}

bool RealFunctions::is_linked(const clang::NamedDecl& declaration) const {
  return linked_ != nullptr && !linked_->modules().empty() &&
         llvm::any_of(symbols_of(declaration), [&](const std::string& one) { return linked_->defines(one); });
}

bool is_callable(const clang::FunctionDecl& function) {
  return !function.isDeleted() && !function.isConsteval() && function.getAccess() != clang::AS_private &&
         function.getAccess() != clang::AS_protected;
}

}  // namespace logicov::frontend
