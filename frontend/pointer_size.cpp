#include "frontend/pointer_size.h"

#include <set>

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>
#include <clang/AST/ExprCXX.h>

#include "model/probe_calls.h"

namespace logicov {
namespace {

bool holds_pointer(const clang::ASTContext& context, clang::QualType type) {
  type = context.getBaseElementType(type);
  const clang::RecordDecl* record = type->getAsRecordDecl();
  if (record == nullptr)
    return type->isPointerType() || type->isReferenceType() || type->isMemberPointerType();
  if (const auto* full = llvm::dyn_cast<clang::CXXRecordDecl>(record);
      full != nullptr && full->hasDefinition()) {
    if (full->isDynamicClass() ||
        llvm::any_of(full->bases(), [&](const auto& base) { return holds_pointer(context, base.getType()); }))
      return true;
  }
  return llvm::any_of(record->fields(), [&](const clang::FieldDecl* field) {
    return holds_pointer(context, field->getType());
  });
}

bool is_size(const clang::Expr* code) {
  return llvm::isa<clang::UnaryExprOrTypeTraitExpr>(code->IgnoreParenImpCasts());
}

/// Sizes that go to these only have to agree with the objects.
bool handles_memory(const clang::Stmt& code) {
  const auto* call = llvm::dyn_cast<clang::CallExpr>(&code);
  const clang::FunctionDecl* callee = call != nullptr ? call->getDirectCallee() : nullptr;
  return callee != nullptr && callee->getIdentifier() != nullptr &&
         llvm::is_contained(
             {"malloc", "calloc", "realloc", "memset", "memcpy", "memmove", "memcmp", "qsort", "bsearch"},
             callee->getName());
}

class PointerMinder {
 public:
  explicit PointerMinder(Tree& tree) : tree_(tree), context_(tree.context()) {}

  void visit(clang::Decl* declaration) {
    if (auto* function = llvm::dyn_cast<clang::FunctionDecl>(declaration)) {
      if (!function->doesThisDeclarationHaveABody() || function->isDependentContext() ||
          !seen_.insert(function).second)
        return;
      clang::Stmt* body = function->getBody();
      // The library's own sizes only have to agree with its objects.
      mend(body, !context_.getSourceManager().isInSystemHeader(function->getLocation()));
    } else if (auto* scope = llvm::dyn_cast<clang::DeclContext>(declaration)) {
      for (clang::Decl* member : scope->decls()) visit(member);
    }
  }

 private:
  /// Whether the value of this very node is another one on the target.
  [[nodiscard]] bool shows_size(const clang::Stmt& code) const {
    if (const auto* size = llvm::dyn_cast<clang::UnaryExprOrTypeTraitExpr>(&code))
      return holds_pointer(context_, size->getTypeOfArgument());
    if (const auto* offset = llvm::dyn_cast<clang::OffsetOfExpr>(&code))
      return holds_pointer(context_, offset->getTypeSourceInfo()->getType());
    const auto* reference = llvm::dyn_cast<clang::DeclRefExpr>(&code);
    if (reference == nullptr) return false;
    if (const auto* constant = llvm::dyn_cast<clang::EnumConstantDecl>(reference->getDecl()))
      return has_size(constant->getInitExpr());
    const auto* variable = llvm::dyn_cast<clang::VarDecl>(reference->getDecl());
    if (variable == nullptr || (!variable->hasGlobalStorage() && !variable->isConstexpr())) return false;
    // An initial value may name its own variable.
    if (tainted_.try_emplace(variable, false).second)
      tainted_[variable] = has_size(variable->getAnyInitializer());
    return tainted_[variable];
  }

  [[nodiscard]] static bool counts_elements(const clang::Stmt& code) {
    const auto* division = llvm::dyn_cast<clang::BinaryOperator>(&code);
    return division != nullptr && division->getOpcode() == clang::BO_Div && is_size(division->getLHS()) &&
           is_size(division->getRHS());
  }

  [[nodiscard]] bool has_size(const clang::Stmt* code) const {
    return code != nullptr && !counts_elements(*code) &&
           (shows_size(*code) ||
            llvm::any_of(code->children(), [&](const clang::Stmt* part) { return has_size(part); }));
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
    if (code == nullptr || llvm::isa<clang::ConstantExpr>(code) || counts_elements(*code) ||
        !seen_.insert(code).second)
      return;
    if (const auto* declarations = llvm::dyn_cast<clang::DeclStmt>(code)) {
      const auto* variable = llvm::dyn_cast<clang::VarDecl>(*declarations->decl_begin());
      if (variable != nullptr && (variable->hasGlobalStorage() || variable->isConstexpr())) return;
    }
    for (clang::Stmt*& part : code->children()) mend(part, minds_sizes && !handles_memory(*code));
    auto* value = llvm::dyn_cast<clang::Expr>(code);
    if (value == nullptr) return;
    const auto* difference = llvm::dyn_cast<clang::BinaryOperator>(code);
    if (difference != nullptr && difference->getOpcode() == clang::BO_Sub &&
        difference->getRHS()->getType()->isPointerType()) {
      const clang::QualType type = value->getType();
      value->setType(context_.LongLongTy);
      code = tree_.convert(value, type, clang::CK_IntegralCast);
    } else if ((minds_sizes && shows_size(*code)) || needs_true_pointers(*value)) {
      clang::Expr* place =
          clang::IntegerLiteral::Create(context_, llvm::APInt(context_.getIntWidth(context_.IntTy), 0),
                                        context_.IntTy, value->getExprLoc());
      code = tree_.sequence(tree_.call_with(probe_calls::kUnlikeTarget, context_.VoidTy, {place}), value);
    }
  }

  Tree& tree_;
  clang::ASTContext& context_;
  std::set<const void*> seen_;
  mutable std::map<const clang::VarDecl*, bool> tainted_;
};

}  // namespace

void mind_pointer_size(Tree& tree, const std::vector<clang::Decl*>& declarations) {
  PointerMinder minder(tree);
  for (clang::Decl* declaration : declarations) minder.visit(declaration);
}

}  // namespace logicov
