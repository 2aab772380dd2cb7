#include "frontend/predicates/splitting.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Expr.h>
#include <clang/Basic/Builtins.h>
#include <clang/Basic/SourceManager.h>

#include <algorithm>
#include <map>
#include <optional>

#include <clang/AST/ExprCXX.h>
#include <fmt/format.h>
#include "frontend/driver/source_text.h"

namespace logicov::frontend {
namespace {

using clang::BinaryOperator;
using clang::Expr;
using llvm::dyn_cast;

Slot child(clang::Stmt& parent, int position) {
  return &*std::next(parent.child_begin(), position);
}

template <class Test>
bool any_part(const clang::Stmt* statement, Test test) {
  return statement != nullptr && (test(*statement) || llvm::any_of(statement->children(), [&](auto* part) {
                                    return any_part(part, test);
                                  }));
}

bool is_cast(const clang::Stmt& part, clang::CastKind kind) {
  const auto* cast = dyn_cast<clang::CastExpr>(&part);
  return cast != nullptr && cast->getCastKind() == kind;
}

/// Whether it reads an atomic object, or what lies at an address that is made from a number.
bool may_change_by_itself(const clang::Stmt& part) {
  return is_cast(part, clang::CK_AtomicToNonAtomic) ||
         (is_cast(part, clang::CK_LValueToRValue) && any_part(&part, [](const clang::Stmt& inner) {
            return is_cast(inner, clang::CK_IntegralToPointer);
          }));
}

bool is_eager_operator(const BinaryOperator& binary);

bool is_boolean(const Expr& expression) {
  const Expr* bare = expression.IgnoreParenImpCasts();
  if (bare->getType()->isBooleanType()) return true;
  if (const auto* unary = dyn_cast<clang::UnaryOperator>(bare)) return unary->getOpcode() == clang::UO_LNot;
  const auto* binary = dyn_cast<BinaryOperator>(bare);
  return binary != nullptr && binary->getType()->isIntegerType() &&
         (binary->isComparisonOp() || binary->isLogicalOp() || is_eager_operator(*binary));
}

bool joins_booleans(const BinaryOperator& binary) {
  return is_boolean(*binary.getRHS()) && is_boolean(*binary.getLHS());
}

bool is_eager_operator(const BinaryOperator& binary) {
  return binary.isBitwiseOp() && joins_booleans(binary);
}

clang::UnaryOperator* as_negation(Expr& expression) {
  auto* unary = dyn_cast<clang::UnaryOperator>(&expression);
  return unary != nullptr && unary->getOpcode() == clang::UO_LNot && unary->getType()->isIntegerType()
             ? unary
             : nullptr;
}

class Splitter {
 public:
  Splitter(const clang::ASTContext& context, Slot root, Reading reading) : context_(context) {
    const Written written = written_form(context, expression_in(root));
    split_.root = root;
    split_.predicate = {
        .reading = reading, .text = written.text, .macro = written.macro, .location = written.location};
    split_.predicate.formula = formula(root);
    if (reading == Reading::boundary) add_boundaries();
  }

  Split take() { return std::move(split_); }

 private:
  Formula formula(Slot slot) {
    Expr& bare = expression_in(below_wrappers(slot));
    if (is_library_text(context_, bare.getExprLoc())) return leaf(slot);
    if (as_negation(bare) != nullptr) return Formula::negation(formula(child(bare, 0)));
    auto* binary = dyn_cast<BinaryOperator>(&bare);
    const std::optional<Connective> connective = binary != nullptr ? connective_of(*binary) : std::nullopt;
    if (!connective) return leaf(slot);

    Formula left = formula(child(bare, 0));
    const std::size_t first_leaf = split_.leaves.size();
    Formula right = formula(child(bare, 1));
    if (binary->isLogicalOp()) {
      split_.skips.push_back(
          {child(bare, 0), *connective == Connective::conjunction, first_leaf, split_.leaves.size()});
    }
    return Formula::binary(*connective, std::move(left), std::move(right), binary->isLogicalOp());
  }

  /// In the evaluated reading a predicate has operators of one kind only, that of its outermost one.
  std::optional<Connective> connective_of(const BinaryOperator& binary) {
    const bool is_textbook = split_.predicate.reading != Reading::evaluated;
    if (!binary.getType()->isIntegerType()) return std::nullopt;
    if (binary.isEqualityOp()) {
      if (!is_textbook || !joins_booleans(binary)) return std::nullopt;
      return binary.getOpcode() == clang::BO_EQ ? Connective::equivalence : Connective::exclusive_or;
    }
    if (!binary.isLogicalOp() && !is_eager_operator(binary)) return std::nullopt;
    if (!short_circuits_) short_circuits_ = binary.isLogicalOp();
    if (!is_textbook && short_circuits_ != binary.isLogicalOp()) return std::nullopt;
    if (binary.getOpcode() == clang::BO_Xor) return Connective::exclusive_or;
    const bool is_conjunction = binary.getOpcode() == clang::BO_LAnd || binary.getOpcode() == clang::BO_And;
    return is_conjunction ? Connective::conjunction : Connective::disjunction;
  }

  Formula leaf(Slot slot) {
    const Expr& expression = expression_in(slot);
    if (const std::optional<bool> value = constant_value(context_, expression))
      return Formula::constant(*value);

    auto clause = static_cast<ClauseIndex>(split_.predicate.clauses.size());
    if (split_.predicate.reading != Reading::evaluated) clause = first_occurrence(expression, clause);
    if (clause == split_.predicate.clauses.size()) {
      const Written written = written_form(context_, expression);
      const bool is_filled_in = !written.macro.empty() && any_part(&expression, [&](const clang::Stmt& part) {
        return context_.getSourceManager().isMacroArgExpansion(part.getBeginLoc());
      });
      const auto may_trap = [&](const clang::Stmt& part) {
        if (const auto* cast = dyn_cast<clang::CastExpr>(&part))
          return cast->getCastKind() == clang::CK_FloatingToIntegral;
        const auto* binary = dyn_cast<BinaryOperator>(&part);
        return binary != nullptr &&
               (binary->getOpcode() == clang::BO_Div || binary->getOpcode() == clang::BO_Rem ||
                binary->isShiftOp()) &&
               constant_value(context_, *binary->getRHS()) != true;
      };
      split_.predicate.clauses.push_back(
          {.text = is_filled_in ? shortened(text_with_arguments(context_, expression)) : written.text,
           .macro = written.macro,
           .location = written.location,
           .is_harmless = reads_only_variables(expression) && !any_part(&expression, may_trap),
           .text_in_macro = is_filled_in ? written.text : ""});
    }
    split_.leaves.push_back({slot, clause});
    return Formula::leaf(clause);
  }

  void add_boundaries() {
    const auto is_number = [&](const Expr* side) {
      const Expr* written = side->IgnoreParenImpCasts();
      return side->getType()->isArithmeticType() && is_small_scalar(context_, side->getType()) &&
             !written->getType()->isEnumeralType() && !is_boolean(*written);
    };
    std::vector<Clause>& clauses = split_.predicate.clauses;
    for (const Split::Leaf& leaf : split_.leaves) {
      auto* comparison = dyn_cast<BinaryOperator>(expression_in(leaf.slot).IgnoreParenImpCasts());
      if (comparison == nullptr || !comparison->isComparisonOp() ||
          is_library_text(context_, comparison->getExprLoc()) || !is_number(comparison->getLHS()) ||
          !is_number(comparison->getRHS()))
        continue;
      const auto first = static_cast<ClauseIndex>(
          std::ranges::find(clauses, std::optional(leaf.clause), &Clause::boundary_of) - clauses.begin());
      split_.comparisons.emplace_back(comparison, first);
      if (first != clauses.size()) continue;
      for (const char* side : {"just below", "at", "just above"}) {
        clauses.push_back({.text = fmt::format("{} {} {}", written_form(context_, *comparison->getLHS()).text,
                                               side, written_form(context_, *comparison->getRHS()).text),
                           .macro = clauses[leaf.clause].macro,
                           .location = clauses[leaf.clause].location,
                           .boundary_of = leaf.clause});
      }
    }
  }

  ClauseIndex first_occurrence(const Expr& expression, ClauseIndex if_new) {
    // Clang cannot generate code twice for one declaration or label.
    if (if_new > 0 &&
        any_part(&expression, [](const clang::Stmt& part) { return llvm::isa<clang::StmtExpr>(part); })) {
      split_.predicate.obstacle =
          "a clause that holds a statement expression cannot be evaluated where it is skipped";
    }
    if (expression.HasSideEffects(context_) || any_part(&expression, may_change_by_itself)) {
      repeatable_.clear();
      return if_new;
    }
    llvm::FoldingSetNodeID structure;
    expression.IgnoreParenImpCasts()->Profile(structure, context_, /*Canonical=*/true);
    return repeatable_.try_emplace(structure, if_new).first->second;
  }

  const clang::ASTContext& context_;
  Split split_;
  std::optional<bool> short_circuits_;
  std::map<llvm::FoldingSetNodeID, ClauseIndex> repeatable_;
};

}  // namespace

std::optional<bool> constant_value(const clang::ASTContext& context, const Expr& expression) {
  const auto reads_memory = [](const clang::Stmt& part) {
    const auto* cast = dyn_cast<clang::ImplicitCastExpr>(&part);
    return cast != nullptr && cast->getCastKind() == clang::CK_LValueToRValue;
  };
  const bool is_constant = expression.getType()->isIntegerType() && expression.isIntegerConstantExpr(context);
  if (!is_constant && (any_part(&expression, reads_memory) || expression.HasSideEffects(context)))
    return std::nullopt;
  bool value = false;
  if (!expression.EvaluateAsBooleanCondition(value, context)) return std::nullopt;
  return value;
}

bool is_small_scalar(const clang::ASTContext& context, clang::QualType type) {
  const bool is_real = type->isSpecificBuiltinType(clang::BuiltinType::Float) ||
                       type->isSpecificBuiltinType(clang::BuiltinType::Double);
  return is_real || type->isPointerType() ||
         (type->isIntegralOrEnumerationType() && !type->isBitIntType() && context.getTypeSize(type) <= 64);
}

bool reads_only_variables(const Expr& expression) {
  return !any_part(&expression, [](const clang::Stmt& part) {
    const auto* unary = dyn_cast<clang::UnaryOperator>(&part);
    const auto* binary = dyn_cast<BinaryOperator>(&part);
    const auto* member = dyn_cast<clang::MemberExpr>(&part);
    const auto* name = dyn_cast<clang::DeclRefExpr>(&part);
    const auto* variable = name != nullptr ? dyn_cast<clang::VarDecl>(name->getDecl()) : nullptr;
    if (unary != nullptr) return unary->getOpcode() == clang::UO_Deref || unary->isIncrementDecrementOp();
    if (binary != nullptr) return binary->isAssignmentOp();
    if (member != nullptr)
      return member->getType().isVolatileQualified() ||
             (member->isArrow() && !llvm::isa<clang::CXXThisExpr>(member->getBase()));
    if (variable != nullptr)
      return variable->getType().isVolatileQualified() ||
             (variable->isLocalVarDecl() && variable->hasLocalStorage() && !variable->hasInit());
    return !llvm::isa<clang::DeclRefExpr, clang::CastExpr, clang::ParenExpr, clang::IntegerLiteral,
                      clang::FloatingLiteral, clang::CharacterLiteral, clang::CXXBoolLiteralExpr,
                      clang::CXXNullPtrLiteralExpr, clang::CXXThisExpr, clang::ConditionalOperator,
                      clang::UnaryExprOrTypeTraitExpr>(part);
  });
}

Expr& expression_in(Slot slot) {
  return *llvm::cast<Expr>(*slot);
}

Slot below_wrappers(Slot slot) {
  for (;;) {
    Expr& expression = expression_in(slot);
    const auto* cast = dyn_cast<clang::ImplicitCastExpr>(&expression);
    const auto* call = dyn_cast<clang::CallExpr>(&expression);
    if (llvm::isa<clang::ParenExpr, clang::ExprWithCleanups>(expression) ||
        (cast != nullptr && cast->getSubExpr()->isPRValue() && is_boolean(*cast->getSubExpr()))) {
      slot = child(expression, 0);
    } else if (call != nullptr && call->getBuiltinCallee() == clang::Builtin::BI__builtin_expect) {
      slot = child(expression, 1);
    } else {
      return slot;
    }
  }
}

Split split(const clang::ASTContext& context, Slot root, Reading reading) {
  return Splitter(context, root, reading).take();
}

Shape shape_of(const clang::ASTContext& context, Expr& expression) {
  Expr& bare = *expression.IgnoreParenImpCasts();
  if (is_library_text(context, bare.getExprLoc())) return Shape::other;
  if (auto* negation = as_negation(bare)) return shape_of(context, *negation->getSubExpr());
  if (const auto* binary = dyn_cast<BinaryOperator>(&bare);
      binary != nullptr && bare.getType()->isIntegerType()) {
    if (binary->isLogicalOp() || is_eager_operator(*binary)) return Shape::compound;
    if (binary->isComparisonOp()) return Shape::comparison;
  }
  const auto* overloaded = dyn_cast<clang::CXXOperatorCallExpr>(&bare);
  if (bare.getType()->isBooleanType() && (llvm::isa<clang::CXXRewrittenBinaryOperator>(bare) ||
                                          (overloaded != nullptr && overloaded->isComparisonOp())))
    return Shape::comparison;
  const bool is_variable = llvm::isa<clang::DeclRefExpr, clang::MemberExpr>(bare);
  return is_variable && bare.getType()->isBooleanType() ? Shape::boolean_variable : Shape::other;
}

}  // namespace logicov::frontend
