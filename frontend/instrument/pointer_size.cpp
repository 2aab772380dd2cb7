#include "frontend/instrument/pointer_size.h"

#include <set>

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>
#include <clang/AST/ExprCXX.h>

#include "frontend/instrument/pointer_dependence.h"
#include "model/probe_calls.h"

namespace logicov::frontend {
namespace {

class PointerMinder {
 public:
  explicit PointerMinder(Tree& tree) : tree_(tree), context_(tree.context()), dependence_(context_) {}

  void visit(clang::FunctionDecl& function) {
    // The library's own sizes only have to agree with its objects.
    const bool minds_sizes = !context_.getSourceManager().isInSystemHeader(function.getLocation());
    clang::Stmt* body = function.getBody();
    mend(body, minds_sizes);
    if (const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(&function)) {
      for (const clang::CXXCtorInitializer* initialiser : constructor->inits()) {
        for (clang::Stmt*& part : initialiser->getInit()->children()) mend(part, minds_sizes);
      }
    }
  }

 private:
  /// Sizes that go to such a call only have to agree with the objects, whose layout is ours too.
  bool handles_objects(const clang::Stmt& code) {
    const auto* call = llvm::dyn_cast<clang::CallExpr>(&code);
    const clang::FunctionDecl* callee = call != nullptr ? call->getDirectCallee() : nullptr;
    if (callee == nullptr || callee->getIdentifier() == nullptr) return false;
    if (llvm::is_contained({"malloc", "calloc", "realloc", "qsort", "bsearch"}, callee->getName()))
      return true;
    const auto has_our_layout = [&](const clang::Expr* argument) {
      const clang::QualType type = argument->IgnoreParenCasts()->getType();
      return !argument->getType()->isPointerType() ||
             dependence_.has_layout(type->isPointerType() ? type->getPointeeType() : type);
    };
    return llvm::is_contained({"memset", "memcpy", "memmove", "memcmp"}, callee->getName()) &&
           llvm::all_of(call->arguments(), has_our_layout);
  }

  [[nodiscard]] bool needs_true_pointers(const clang::Expr& code) const {
    const auto* cast = llvm::dyn_cast<clang::CastExpr>(&code);
    if (cast != nullptr && cast->getCastKind() == clang::CK_PointerToIntegral) {
      const auto* inner = llvm::dyn_cast<clang::CastExpr>(cast->getSubExpr()->IgnoreParens());
      return inner == nullptr || inner->getCastKind() != clang::CK_IntegralToPointer;
    }
    if (const auto* creation = llvm::dyn_cast<clang::CXXNewExpr>(&code)) return creation->isArray();
    // Our `va_list` is made of `int`s of four bytes.
    return llvm::isa<clang::VAArgExpr>(code) && context_.getIntWidth(context_.IntTy) != 32;
  }

  void mend(clang::Stmt*& code, bool minds_sizes) {
    if (code == nullptr || llvm::isa<clang::ConstantExpr>(code) || dependence_.counts_elements(*code) ||
        !seen_.insert(code).second)
      return;
    if (const auto* declarations = llvm::dyn_cast<clang::DeclStmt>(code)) {
      const auto* variable = llvm::dyn_cast<clang::VarDecl>(*declarations->decl_begin());
      if (variable != nullptr && (variable->hasGlobalStorage() || variable->isConstexpr())) return;
    }
    const bool shows_size = minds_sizes && dependence_.shows_size(*code);
    for (clang::Stmt*& part : code->children()) {
      if (!llvm::isa<clang::UnaryExprOrTypeTraitExpr>(code))
        mend(part, minds_sizes && !handles_objects(*code));
    }
    auto* value = llvm::dyn_cast<clang::Expr>(code);
    if (value == nullptr) return;
    const auto* difference = llvm::dyn_cast<clang::BinaryOperator>(code);
    if (difference != nullptr && difference->getOpcode() == clang::BO_Sub &&
        difference->getRHS()->getType()->isPointerType()) {
      const clang::QualType type = value->getType();
      value->setType(context_.LongLongTy);
      code = tree_.convert(value, type, clang::CK_IntegralCast);
    } else if (shows_size || needs_true_pointers(*value)) {
      clang::Expr* place =
          clang::IntegerLiteral::Create(context_, llvm::APInt(context_.getIntWidth(context_.IntTy), 0),
                                        context_.IntTy, value->getExprLoc());
      code = tree_.sequence(tree_.call_with(probe_calls::kUnlikeTarget, context_.VoidTy, {place}), value);
    }
  }

  Tree& tree_;
  clang::ASTContext& context_;
  PointerDependence dependence_;
  std::set<const void*> seen_;
};

}  // namespace

void mind_pointer_size(Tree& tree, const std::vector<clang::FunctionDecl*>& definitions) {
  PointerMinder minder(tree);
  for (clang::FunctionDecl* function : definitions) minder.visit(*function);
}

}  // namespace logicov::frontend
