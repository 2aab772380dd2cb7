// The code that switches between the original and its mutants.
#include <clang/AST/ASTContext.h>
#include <clang/AST/Expr.h>
#include <fmt/format.h>

#include "frontend/instrument/markers.h"
#include "frontend/instrument/mutation.h"

namespace logicov::frontend {
namespace {

using clang::BinaryOperator;
using clang::Expr;

/// The edit for one change, whose mutants start at `first`.
class Switcher {
 public:
  Switcher(Tree& tree, MutantChange change, std::uint32_t first, MutationSite site)
      : tree_(tree), change_(std::move(change)), first_(first), site_(site) {}

  clang::Stmt* operator()(clang::Stmt* current) {
    switch (change_.kind) {
      case MutantChange::Kind::operation: return operation(*llvm::cast<BinaryOperator>(change_.node));
      case MutantChange::Kind::connective: return connective(*llvm::cast<BinaryOperator>(change_.node));
      case MutantChange::Kind::value: return reached(replaced(llvm::cast<Expr>(current), change_.values));
      case MutantChange::Kind::statement: return reached(statement(llvm::cast<Expr>(current)));
      case MutantChange::Kind::negation:
        negate(*std::next(change_.owner->child_begin(), change_.part));
        break;
      case MutantChange::Kind::swap: swap(*llvm::cast<clang::CallExpr>(change_.node)); break;
    }
    return current;
  }

 private:
  Expr* is_on(std::uint32_t first, std::uint32_t count) {
    return tree_.call_with(marker::kIsOn, tree_.context().BoolTy, {tree_.number(first), tree_.number(count)});
  }
  Expr* is_on() { return is_on(first_, change_.mutants.size()); }
  Expr* is_checked() { return tree_.call(marker::kIsChecked, first_); }
  Expr* both(Expr* left, Expr* right) { return tree_.join(clang::BO_LAnd, left, right); }
  Expr* report(ProbeId probe) { return both(is_checked(), tree_.call(marker::kReport, index_of(probe))); }
  Expr* reached(Expr* then) { return tree_.sequence(report(site_.reached), then); }

  Expr* compare(Expr* a, Expr* b) {
    const std::string name =
        fmt::format("{} {} {}", marker::kCompare, a->getType().getCanonicalType().getAsString(),
                    tree_.context().getTypeSize(a->getType()));
    return both(is_checked(), tree_.call_with(name, tree_.context().BoolTy, {tree_.number(first_), a, b}));
  }

  Expr* zero(clang::QualType type) {
    return new (tree_.context()) clang::ImplicitValueInitExpr(type.getUnqualifiedType());
  }

  Expr* as_type(Expr* truth, clang::QualType type) {
    return type->isBooleanType() ? truth : tree_.convert(truth, type, clang::CK_IntegralCast);
  }

  Expr* flipped(Expr* value) {
    clang::ASTContext& context = tree_.context();
    return BinaryOperator::Create(context, tree_.truth_of(value), is_on(), clang::BO_NE, context.BoolTy,
                                  clang::VK_PRValue, clang::OK_Ordinary, value->getExprLoc(), {});
  }

  /// A mutant that does not check must not evaluate the original, which may be undefined by then.
  Expr* replaced(Expr* original, const std::vector<Expr*>& others) {
    Expr* chosen = others.back();
    for (std::size_t index = others.size() - 1; index-- > 0;)
      chosen = tree_.choose(is_on(first_ + index, 1), others[index], chosen);
    Expr* is_needed = tree_.choose(is_on(), tree_.truth_of(is_checked()), tree_.truth_of(tree_.number(1)));
    Expr* old_value = tree_.name(tree_.choose(is_needed, original, zero(original->getType())));
    Expr* new_value = tree_.name(tree_.sequence(report(site_.tried), chosen));
    return tree_.with(
        {old_value},
        tree_.choose(is_on(),
                     tree_.with({new_value}, tree_.sequence(compare(new_value, old_value), new_value)),
                     old_value));
  }

  Expr* operation(BinaryOperator& binary) {
    const std::vector<Expr*> operands{tree_.name(binary.getLHS()), tree_.name(binary.getRHS())};
    const auto with_operator = [&](clang::BinaryOperatorKind kind) {
      return BinaryOperator::Create(tree_.context(), operands[0], operands[1], kind, binary.getType(),
                                    clang::VK_PRValue, clang::OK_Ordinary, binary.getOperatorLoc(),
                                    binary.getFPFeatures());
    };
    std::vector<Expr*> others;
    for (const clang::BinaryOperatorKind kind : change_.operators) others.push_back(with_operator(kind));
    return tree_.with(operands, reached(replaced(with_operator(binary.getOpcode()), others)));
  }

  /// `a || b` is `!(!a && !b)`. The two differ where the right side is evaluated and decides against the
  /// left.
  Expr* connective(BinaryOperator& binary) {
    Expr* right = tree_.name(tree_.sequence(report(site_.tried), flipped(binary.getRHS())));
    Expr* agreeing = tree_.truth_of(tree_.number(binary.getOpcode() == clang::BO_LAnd ? 1 : 0));
    binary.setLHS(reached(flipped(binary.getLHS())));
    binary.setRHS(tree_.with({right}, tree_.sequence(compare(right, agreeing), right)));
    return as_type(flipped(&binary), binary.getType());
  }

  void negate(clang::Stmt*& condition) {
    Expr* is_infected = both(is_on(), report(site_.infected));
    condition = reached(tree_.sequence(is_infected, flipped(llvm::cast<Expr>(condition))));
  }

  void swap(clang::CallExpr& call) {
    Expr* first = call.getArg(change_.part);
    Expr* second = call.getArg(change_.part + 1);
    call.setArg(change_.part, reached(replaced(first, {second})));
    call.setArg(change_.part + 1, tree_.choose(is_on(), first, second));
  }

  Expr* reversed(Expr& statement) {
    const clang::ASTContext& context = tree_.context();
    if (auto* step = llvm::dyn_cast<clang::UnaryOperator>(&statement)) {
      return clang::UnaryOperator::Create(
          context, step->getSubExpr(), step->isIncrementOp() ? clang::UO_PostDec : clang::UO_PostInc,
          step->getType().getUnqualifiedType(), clang::VK_PRValue, clang::OK_Ordinary, step->getOperatorLoc(),
          step->canOverflow(), {});
    }
    auto& update = llvm::cast<clang::CompoundAssignOperator>(statement);
    return clang::CompoundAssignOperator::Create(
        context, update.getLHS(), update.getRHS(),
        update.getOpcode() == clang::BO_AddAssign ? clang::BO_SubAssign : clang::BO_AddAssign,
        update.getType(), update.getValueKind(), update.getObjectKind(), update.getOperatorLoc(), {},
        update.getComputationLHSType(), update.getComputationResultType());
  }

  Expr* assigned(Expr& statement) {
    const auto* update = llvm::dyn_cast<clang::CompoundAssignOperator>(&statement);
    Expr* place =
        update != nullptr ? update->getLHS() : llvm::cast<clang::UnaryOperator>(statement).getSubExpr();
    Expr* value = update != nullptr ? update->getRHS() : tree_.number(1);
    const clang::QualType type = place->getType().getUnqualifiedType();
    if (type->isIntegerType()) value = tree_.convert(value, type, clang::CK_IntegralCast);
    const bool is_cpp = tree_.context().getLangOpts().CPlusPlus;
    return BinaryOperator::Create(
        tree_.context(), place, value, clang::BO_Assign, type, is_cpp ? clang::VK_LValue : clang::VK_PRValue,
        is_cpp ? place->getObjectKind() : clang::OK_Ordinary, statement.getExprLoc(), {});
  }

  /// A run that checks executes the original, and sees whether that changes anything.
  Expr* statement(Expr* original) {
    Expr* changed = tree_.discard(tree_.number(0));
    for (std::uint32_t number = first_ + 1; const MutantChange::Update update : change_.updates) {
      Expr* other =
          update == MutantChange::Update::reversed ? reversed(*change_.node) : assigned(*change_.node);
      changed = tree_.choose(is_on(number++, 1), tree_.discard(other), changed);
    }
    Expr* checked = tree_.discard(report(site_.infected));
    if (!change_.values.empty()) {
      const auto value = [&] {
        return tree_.convert(change_.values[0], change_.values[0]->getType().getUnqualifiedType(),
                             clang::CK_LValueToRValue);
      };
      Expr* before = tree_.name(tree_.sequence(report(site_.tried), value()));
      checked = tree_.discard(tree_.with({before}, tree_.sequence(original, compare(value(), before))));
    }
    return tree_.choose(is_on(), tree_.choose(is_checked(), checked, changed), tree_.discard(original));
  }

  Tree& tree_;
  MutantChange change_;
  std::uint32_t first_;
  MutationSite site_;
};

}  // namespace

void add_mutants(Tree& tree, Unit& unit, const std::vector<MutantChange>& changes) {
  // Where instances of a template share a node, only a wrapper around it can tell them apart.
  std::map<const Expr*, std::set<FunctionId>> owners;
  for (const MutantChange& change : changes) owners[change.node].insert(change.mutants.front().function);

  for (const MutantChange& change : changes) {
    if (owners[change.node].size() > 1 && change.kind != MutantChange::Kind::value) continue;
    const Mutant& first = change.mutants.front();
    const auto add_mark = [&] {
      return unit.probes.add({ProbeKind::mark, first.function, first.location, first.original});
    };
    const bool always_infects = change.kind == MutantChange::Kind::negation;
    const MutationSite site{add_mark(),
                            add_mark(),
                            add_mark(),
                            add_mark(),
                            change.is_complete && !always_infects,
                            change.kind == MutantChange::Kind::connective};
    const Switcher switcher(tree, change, unit.mutants.size(), site);
    if (change.kind == MutantChange::Kind::operation || change.kind == MutantChange::Kind::connective) {
      tree.edit_first(change.node, switcher);
    } else {
      tree.edit(always_infects ? change.owner : change.node, switcher);
    }
    for (Mutant mutant : change.mutants) {
      mutant.site = site;
      unit.mutants.add(std::move(mutant));
    }
  }
}

}  // namespace logicov::frontend
