#include "frontend/instrument/cast_alignment.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>
#include <clang/AST/Expr.h>

namespace logicov::frontend {

CastAlignmentGuard::CastAlignmentGuard(const std::vector<clang::FunctionDecl*>& definitions) {
  for (clang::FunctionDecl* function : definitions) {
    hide_sums(function->getASTContext(), function->getBody());
    if (const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(function)) {
      for (const clang::CXXCtorInitializer* initialiser : constructor->inits())
        hide_sums(function->getASTContext(), initialiser->getInit());
    }
  }
}

CastAlignmentGuard::~CastAlignmentGuard() {
  for (const auto& [cast, operand] : operands_) cast->setSubExpr(operand);
}

void CastAlignmentGuard::hide_sums(clang::ASTContext& context, clang::Stmt* code) {
  if (code == nullptr || !seen_.insert(code).second) return;
  for (clang::Stmt* part : code->children()) hide_sums(context, part);
  if (const auto* named = llvm::dyn_cast<clang::OpaqueValueExpr>(code))
    hide_sums(context, named->getSourceExpr());

  auto* cast = llvm::dyn_cast<clang::CastExpr>(code);
  if (cast == nullptr) return;
  clang::Expr* operand = cast->getSubExpr();
  const auto* sum = llvm::dyn_cast<clang::BinaryOperator>(operand->IgnoreParens());
  if (sum == nullptr || !sum->isAdditiveOp() || !sum->getType()->isPointerType()) return;
  operands_.emplace_back(cast, operand);
  cast->setSubExpr(clang::UnaryOperator::Create(context, operand, clang::UO_Plus, operand->getType(),
                                                clang::VK_PRValue, clang::OK_Ordinary, operand->getExprLoc(),
                                                /*CanOverflow=*/false, {}));
}

}  // namespace logicov::frontend
