#include "frontend/cpp/compile_time_code.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ASTLambda.h>
#include <clang/AST/DeclFriend.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Basic/SourceManager.h>

#include "frontend/predicates/finding.h"

namespace logicov::frontend {

CompileTimeCode::CompileTimeCode(const clang::ASTContext& context,
                                 const std::function<bool(clang::SourceLocation)>& is_own)
    : context_(context), is_own_(is_own) {
  visit(*context.getTranslationUnitDecl(), Use::run);
}

bool CompileTimeCode::holds(const clang::FunctionDecl& function) const {
  if (const auto* outer = llvm::dyn_cast_or_null<clang::FunctionDecl>(function.getParentFunctionOrMethod());
      outer != nullptr && (outer->isConsteval() || holds(*outer)))
    return true;
  if (!clang::isLambdaCallOperator(&function)) return false;
  // One in a type, as in `decltype`, is reached by no visit. An object of that type may still be called.
  const clang::SourceLocation place = function.getBody()->getBeginLoc();
  return compile_time_.contains(place) || (!evaluated_.contains(place) && !function.isUsed(false));
}

void CompileTimeCode::visit(const clang::Decl& declaration, Use use) {
  const bool is_scope =
      llvm::isa<clang::TranslationUnitDecl, clang::NamespaceDecl, clang::LinkageSpecDecl>(declaration);
  if (!is_scope && !is_own_(context_.getSourceManager().getExpansionLoc(declaration.getLocation()))) return;
  if (const auto* condition = llvm::dyn_cast<clang::ConceptDecl>(&declaration)) {
    visit(condition->getConstraintExpr(), Use::compile_time);
  } else if (const auto* assertion = llvm::dyn_cast<clang::StaticAssertDecl>(&declaration)) {
    visit(assertion->getAssertExpr(), Use::compile_time);
  } else if (const auto* pattern = llvm::dyn_cast<clang::TemplateDecl>(&declaration)) {
    if (pattern->getTemplatedDecl() != nullptr) visit(*pattern->getTemplatedDecl(), use);
  } else if (const auto* friendship = llvm::dyn_cast<clang::FriendDecl>(&declaration)) {
    if (friendship->getFriendDecl() != nullptr) visit(*friendship->getFriendDecl(), use);
  } else if (const auto* field = llvm::dyn_cast<clang::FieldDecl>(&declaration)) {
    visit(field->getInClassInitializer(), use);
  } else if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(&declaration)) {
    // A constant that is computed by calling a lambda, and is not the lambda itself.
    const clang::Expr* value = variable->getInit();
    const auto* call = value != nullptr ? llvm::dyn_cast<clang::CallExpr>(value->IgnoreImplicit()) : nullptr;
    const auto* lambda =
        call != nullptr && variable->isConstexpr() && llvm::isa<clang::CXXOperatorCallExpr>(call)
            ? llvm::dyn_cast<clang::LambdaExpr>(call->getArg(0)->IgnoreImplicit()->IgnoreParens())
            : nullptr;
    if (lambda != nullptr) compile_time_.insert(lambda->getBody()->getBeginLoc());
    visit(value, use);
  } else if (const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&declaration)) {
    for (const clang::ParmVarDecl* parameter : function->parameters()) visit(*parameter, use);
    if (const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(function)) {
      for (const clang::CXXCtorInitializer* initialiser : constructor->inits())
        visit(initialiser->getInit(), use);
    }
    if (function->doesThisDeclarationHaveABody()) visit(function->getBody(), use);
  } else if (const auto* scope = llvm::dyn_cast<clang::DeclContext>(&declaration)) {
    for (const clang::Decl* member : scope->decls()) visit(*member, use);
  }
}

void CompileTimeCode::visit(const clang::Stmt* code, Use use) {
  if (code == nullptr) return;
  if (const auto* declarations = llvm::dyn_cast<clang::DeclStmt>(code)) {
    for (const clang::Decl* declaration : declarations->decls()) visit(*declaration, use);
    return;
  }
  const auto* lambda = llvm::dyn_cast<clang::LambdaExpr>(code);
  if (lambda != nullptr && use != Use::unevaluated)
    (use == Use::run ? evaluated_ : compile_time_).insert(lambda->getBody()->getBeginLoc());
  // Which branch a template takes is not known yet.
  const auto* branch = llvm::dyn_cast<clang::IfStmt>(code);
  const bool is_open =
      branch != nullptr && branch->getCond() != nullptr && branch->getCond()->isValueDependent();
  for (const clang::Stmt* part : code->children()) {
    const bool runs = lambda != nullptr || is_open || is_evaluated(context_, *code, part);
    visit(part, runs ? use : llvm::isa<clang::IfStmt>(code) ? Use::compile_time : Use::unevaluated);
  }
}

}  // namespace logicov::frontend
