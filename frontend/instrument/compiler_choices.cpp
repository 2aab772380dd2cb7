#include "frontend/instrument/compiler_choices.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Basic/Builtins.h>
#include <clang/Basic/SourceManager.h>

#include <set>

#include "frontend/driver/source_text.h"
#include "model/probe_calls.h"

namespace logicov::frontend {
namespace {

using clang::Expr;
using clang::Stmt;
using llvm::dyn_cast;
using llvm::isa;

/// What the evaluation of an expression may do.
struct Evaluation {
  bool reads = false;
  bool acts = false;     ///< It calls or assigns.
  bool assigns = false;  ///< To a local variable, by its name.
};

const clang::VarDecl* local_named(const Expr* place) {
  const auto* name = dyn_cast<clang::DeclRefExpr>(place->IgnoreParens());
  const auto* variable = name != nullptr ? dyn_cast<clang::VarDecl>(name->getDecl()) : nullptr;
  return variable != nullptr && variable->hasLocalStorage() && !variable->getType()->isReferenceType()
             ? variable
             : nullptr;
}

const Expr* assigned_by(const Stmt& code) {
  if (const auto* binary = dyn_cast<clang::BinaryOperator>(&code))
    return binary->isAssignmentOp() ? binary->getLHS() : nullptr;
  const auto* unary = dyn_cast<clang::UnaryOperator>(&code);
  return unary != nullptr && unary->isIncrementDecrementOp() ? unary->getSubExpr() : nullptr;
}

const Expr* read_by(const Stmt& code) {
  const auto* cast = dyn_cast<clang::ImplicitCastExpr>(&code);
  return cast != nullptr && cast->getCastKind() == clang::CK_LValueToRValue ? cast->getSubExpr() : nullptr;
}

Expr* default_value_in(Stmt& code) {
  if (auto* member = dyn_cast<clang::CXXDefaultInitExpr>(&code)) return member->getExpr();
  auto* argument = dyn_cast<clang::CXXDefaultArgExpr>(&code);
  return argument != nullptr ? argument->getExpr() : nullptr;
}

bool is_computed_in_run(const clang::ASTContext& context, const Expr* value) {
  return value != nullptr && !value->isInstantiationDependent() && value->HasSideEffects(context) &&
         !value->isEvaluatable(context);
}

/// Whether it calls what only the compiler has, and may give a meaning to the form of an argument.
bool calls_intrinsic(const clang::ASTContext& context, const clang::CallExpr& call) {
  const unsigned builtin = call.getBuiltinCallee();
  return builtin != 0 && !context.BuiltinInfo.isPredefinedLibFunction(builtin);
}

/// Clang needs the parts of these as they are: as constants, or not for their values.
bool is_left_alone(const clang::ASTContext& context, const Stmt& code) {
  if (const auto* declarations = dyn_cast<clang::DeclStmt>(&code)) {
    const auto* variable = dyn_cast<clang::VarDecl>(*declarations->decl_begin());
    return variable != nullptr && (variable->hasGlobalStorage() || variable->isConstexpr()) &&
           !(context.getLangOpts().CPlusPlus && !variable->hasConstantInitialization() &&
             is_computed_in_run(context, variable->getInit()));
  }
  if (const auto* call = dyn_cast<clang::CallExpr>(&code)) {
    const auto is_computed = [&](const Expr* argument) { return is_computed_in_run(context, argument); };
    return calls_intrinsic(context, *call) &&
           call->getBuiltinCallee() != clang::Builtin::BI__builtin_expect &&
           (call->isUnevaluatedBuiltinCall(context) || llvm::none_of(call->arguments(), is_computed));
  }
  return isa<clang::UnaryExprOrTypeTraitExpr, clang::ConstantExpr, clang::AsmStmt, clang::CXXNoexceptExpr>(
      code);
}

class ChoiceMarker {
 public:
  explicit ChoiceMarker(Tree& tree) : tree_(tree), context_(tree.context()) {}

  Evaluation visit(Stmt* code) {
    if (code == nullptr) return {};
    if (const auto known = seen_.find(code); known != seen_.end()) return known->second;
    const Expr* assigned = assigned_by(*code);
    Evaluation result{
        .reads = read_by(*code) != nullptr,
        .acts = assigned != nullptr || isa<clang::CallExpr, clang::CXXConstructExpr, clang::CXXNewExpr,
                                           clang::VAArgExpr, clang::AtomicExpr, clang::AsmStmt>(code),
        .assigns = assigned != nullptr && local_named(assigned) != nullptr};
    if (is_left_alone(context_, *code)) return seen_[code] = result;
    if (Expr* initial = default_value_in(*code); is_computed_in_run(context_, initial))
      result = visit(initial);
    if (auto* named = dyn_cast<clang::OpaqueValueExpr>(code)) visit(named->getSourceExpr());
    // `a < b` may stand for `(a <=> b) < 0`, in which Clang looks for the parts again. The zero has no order.
    if (auto* rewritten = dyn_cast<clang::CXXRewrittenBinaryOperator>(code)) {
      const Expr* outer = rewritten->getSemanticForm()->IgnoreImplicit();
      if (outer != rewritten->getDecomposedForm().InnerBinOp) unmarked_.insert(outer);
    }
    for (Stmt*& part : code->children()) {
      const Evaluation inner = visit(part);
      result = {result.reads || inner.reads, result.acts || inner.acts, result.assigns || inner.assigns};
      if (is_line_number(part))
        seen_[part = tree_.call_with(probe_calls::kLineNumber, context_.IntTy, {llvm::cast<Expr>(part)})] =
            {};
    }
    if (auto* assignment = dyn_cast<clang::BinaryOperator>(code);
        assignment != nullptr && assigned != nullptr) {
      if (!context_.getLangOpts().CPlusPlus) mark_assignment(*assignment);
    } else if (!unmarked_.contains(code)) {
      mark_operands(unordered_operands_of(*code));
    }
    return seen_[code] = result;
  }

 private:
  using Operands = std::vector<Stmt**>;

  [[nodiscard]] bool is_line_number(const Stmt* code) const {
    const auto* literal = llvm::dyn_cast_or_null<clang::IntegerLiteral>(code);
    return literal != nullptr && macro_that_gave(context_, literal->getLocation()) == "__LINE__";
  }

  static bool is_ordered(clang::OverloadedOperatorKind kind) {
    return clang::CXXOperatorCallExpr::isAssignmentOp(kind) ||
           llvm::is_contained({clang::OO_AmpAmp, clang::OO_PipePipe, clang::OO_Comma, clang::OO_LessLess,
                               clang::OO_GreaterGreater, clang::OO_Subscript, clang::OO_ArrowStar},
                              kind);
  }

  /// C++17 gives some operators an order that C leaves open.
  [[nodiscard]] Operands unordered_operands_of(Stmt& code) const {
    const bool is_cpp = context_.getLangOpts().CPlusPlus;
    std::size_t first = 0;
    if (const auto* call = dyn_cast<clang::CallExpr>(&code)) {
      const auto* overloaded = dyn_cast<clang::CXXOperatorCallExpr>(call);
      const clang::FunctionDecl* callee = call->getDirectCallee();
      const bool is_probe = callee != nullptr && callee->getLocation().isInvalid();
      if (is_probe || calls_intrinsic(context_, *call) ||
          (overloaded != nullptr && is_ordered(overloaded->getOperator())))
        return {};
      first = overloaded != nullptr && overloaded->getOperator() == clang::OO_Call ? 2
              : is_cpp || callee != nullptr                                        ? 1
                                                                                   : 0;
    } else if (const auto* binary = dyn_cast<clang::BinaryOperator>(&code)) {
      if (binary->isLogicalOp() || binary->isCommaOp() || binary->isPtrMemOp() ||
          (is_cpp && binary->isShiftOp()))
        return {};
    } else if (const auto* construction = dyn_cast<clang::CXXConstructExpr>(&code)) {
      if (construction->isListInitialization()) return {};
    } else if (is_cpp || !isa<clang::ArraySubscriptExpr>(code)) {
      return {};
    }
    Operands operands;
    for (Stmt*& part : llvm::drop_begin(code.children(), first)) {
      if (can_be_marked(part) && (seen_.lookup(part).reads || seen_.lookup(part).acts))
        operands.push_back(&part);
    }
    return operands;
  }

  /// Clang checks an index only where it sees the array itself.
  static bool can_be_marked(const Stmt* part) {
    const auto* value = llvm::cast<Expr>(part);
    const auto* cast = dyn_cast<clang::CastExpr>(value->IgnoreParens());
    return value->getObjectKind() == clang::OK_Ordinary && !value->isInstantiationDependent() &&
           !value->hasPlaceholderType() &&
           (cast == nullptr || cast->getCastKind() != clang::CK_ArrayToPointerDecay);
  }

  void mark_operands(const Operands& operands) {
    if (!may_conflict(operands)) return;
    Expr* const clash = clash_among(operands);
    const std::uint32_t group = groups_++;
    for (const auto& [index, operand] : llvm::enumerate(operands))
      surround(operand, clash != nullptr ? clash : start(group, index, operands.size()), end(group));
  }

  /// Clang evaluates the right side first. The left one is not marked as a whole, for the sake of its checks,
  /// so it starts where the right one ends, and ends with the last number or pointer in it.
  void mark_assignment(clang::BinaryOperator& assignment) {
    const Operands sides{&*assignment.child_begin(), &*std::next(assignment.child_begin())};
    Stmt** const last = last_value_in(sides[0]);
    if (last == nullptr || !may_conflict(sides) || !can_be_marked(*sides[1])) return;
    if (Expr* const clash = clash_among(sides)) return surround(sides[1], clash, nullptr);
    const std::uint32_t group = groups_++;
    surround(sides[1], start(group, 0, 2), start(group, 1, 2));
    surround(last, nullptr, end(group));
  }

  static Stmt** last_value_in(Stmt** place) {
    Expr& expression = *llvm::cast<Expr>(*place);
    if (expression.isPRValue()) return can_be_marked(&expression) ? place : nullptr;
    if (isa<clang::ArraySubscriptExpr>(expression))
      return last_value_in(&*std::next(expression.child_begin()));
    return isa<clang::ParenExpr, clang::MemberExpr, clang::UnaryOperator>(expression)
               ? last_value_in(&*expression.child_begin())
               : nullptr;
  }

  [[nodiscard]] bool may_conflict(const Operands& operands) const {
    const auto acts = [&](Stmt** operand) { return seen_.lookup(*operand).acts; };
    return operands.size() > 1 && llvm::any_of(operands, acts);
  }

  using Locals = std::set<const clang::VarDecl*>;

  void add_locals(const Stmt* code, Locals& used, Locals& assigned) const {
    if (code == nullptr || is_left_alone(context_, *code) || isa<clang::LambdaExpr>(code)) return;
    if (const Expr* place = assigned_by(*code)) assigned.insert(*used.insert(local_named(place)).first);
    if (const Expr* place = read_by(*code)) used.insert(local_named(place));
    for (const Stmt* part : code->children()) add_locals(part, used, assigned);
  }

  /// A marker, if one operand assigns to a local that another one uses. No run could show that, since such a
  /// local is no memory to the executor.
  Expr* clash_among(const Operands& operands) {
    if (llvm::none_of(operands, [&](Stmt** operand) { return seen_.lookup(*operand).assigns; }))
      return nullptr;
    Locals used_before;
    Locals assigned_before;
    for (Stmt** operand : operands) {
      Locals used;
      Locals assigned;
      add_locals(*operand, used, assigned);
      for (const clang::VarDecl* local : used) {
        if (local != nullptr && (assigned.contains(local) ? used_before : assigned_before).contains(local))
          return tree_.call_with(probe_calls::kUnsequenced, context_.VoidTy, {tree_.number(0)});
      }
      used_before.merge(used);
      assigned_before.merge(assigned);
    }
    return nullptr;
  }

  Expr* start(std::uint32_t group, std::size_t operand, std::size_t count) {
    return tree_.call_with(probe_calls::kOperandStarts, context_.VoidTy,
                           {tree_.number(group), tree_.number(operand), tree_.number(count)});
  }

  Expr* end(std::uint32_t group) {
    return tree_.call_with(probe_calls::kOperandEnds, context_.VoidTy, {tree_.number(group)});
  }

  void surround(Stmt** operand, Expr* before, Expr* after) {
    const Evaluation evaluation = seen_.lookup(*operand);
    *operand = tree_.around(before, llvm::cast<Expr>(*operand), after);
    seen_[*operand] = evaluation;
  }

  Tree& tree_;
  clang::ASTContext& context_;
  llvm::DenseMap<const Stmt*, Evaluation> seen_;
  std::set<const Stmt*> unmarked_;
  std::uint32_t groups_ = 0;
};

}  // namespace

void mark_compiler_choices(Tree& tree, const std::vector<clang::FunctionDecl*>& definitions) {
  ChoiceMarker marker(tree);
  for (clang::FunctionDecl* function : definitions) {
    const bool is_harness =
        function->getIdentifier() != nullptr && function->getName().starts_with("__logicov");
    const clang::SourceManager& sources = tree.context().getSourceManager();
    // Clang may yet have to evaluate a `constexpr` function. Those of the unit's own file have probes anyway.
    const bool must_stay = function->isConstexpr() &&
                           !is_in_own_file(tree.context(), sources.getExpansionLoc(function->getLocation()));
    if (is_harness || must_stay || sources.isInSystemHeader(function->getLocation())) continue;
    marker.visit(function->getBody());
    if (const auto* constructor = dyn_cast<clang::CXXConstructorDecl>(function)) {
      for (const clang::CXXCtorInitializer* initialiser : constructor->inits())
        marker.visit(initialiser->getInit());
    }
  }
}

}  // namespace logicov::frontend
