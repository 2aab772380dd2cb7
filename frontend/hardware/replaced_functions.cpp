#include "frontend/hardware/replaced_functions.h"

#include <clang/AST/ASTContext.h>
#include <fmt/format.h>

#include "frontend/driver/library_headers.h"
#include "model/error.h"

namespace logicov::frontend {

ReplacedFunctions::ReplacedFunctions(const Source& source) : source_(source) {
  for (const llvm::StringRef text : source.stubbed) {
    llvm::Expected<llvm::GlobPattern> pattern = llvm::GlobPattern::create(text.trim());
    if (!pattern)
      throw InputError(fmt::format("the pattern `{}`: {}", text.str(), llvm::toString(pattern.takeError())));
    patterns_.push_back(*std::move(pattern));
  }
}

clang::DeclRefExpr* ReplacedFunctions::matching_callee(clang::Stmt& code,
                                                       const clang::FunctionDecl& caller) const {
  auto* call = patterns_.empty() ? nullptr : llvm::dyn_cast<clang::CallExpr>(&code);
  const clang::FunctionDecl* callee = call != nullptr ? call->getDirectCallee() : nullptr;
  // A harness and an assumption call the real function.
  if (callee == nullptr || !callee->isDefined() || callee->getCanonicalDecl() == caller.getCanonicalDecl() ||
      caller.getNameAsString().starts_with("__logicov") ||
      is_in_standard_header(source_.target, caller.getASTContext().getSourceManager(), callee->getLocation()))
    return nullptr;
  const std::string name = callee->getQualifiedNameAsString();
  return llvm::any_of(patterns_, [&](const llvm::GlobPattern& pattern) { return pattern.match(name); })
             ? llvm::dyn_cast<clang::DeclRefExpr>(call->getCallee()->IgnoreParenImpCasts())
             : nullptr;
}

bool ReplacedFunctions::can_be_replaced(const clang::FunctionDecl& function) {
  if (!function.getASTContext().getLangOpts().CPlusPlus) return true;
  const auto is_simple = [](clang::QualType type) {
    while (type->isPointerType()) type = type->getPointeeType();
    return type->isBuiltinType() || type->isEnumeralType() ||
           (type->isRecordType() && type->getAsCXXRecordDecl()->hasDefinition() &&
            type->getAsCXXRecordDecl()->isCLike());
  };
  const clang::DeclContext* scope = function.getDeclContext()->getRedeclContext();
  return scope->isTranslationUnit() && function.getIdentifier() != nullptr &&
         !function.isTemplateInstantiation() && !function.isConstexpr() &&
         scope->lookup(function.getDeclName()).isSingleResult() && is_simple(function.getReturnType()) &&
         llvm::all_of(function.parameters(), [&](const clang::ParmVarDecl* one) {
           return is_simple(one->getType()) && !one->hasDefaultArg();
         });
}

}  // namespace logicov::frontend
