#include "logic/diagrams.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/error.h"

namespace logicov::logic {
namespace {

/// Results are forgotten at this count, which bounds their memory.
constexpr std::size_t kMaxRemembered = 1'300'000;

[[noreturn]] void refuse(std::size_t limit, std::string_view unit) {
  throw InputError(fmt::format("the predicate is too tangled: its analysis passes {} {}", limit, unit));
}

}  // namespace

Diagram Diagrams::of(const Formula& formula) {
  const auto operand = [&](std::size_t index) { return of(formula.operands[index]); };
  switch (formula.connective) {
    case Connective::constant: return formula.value ? Diagram::always : Diagram::never;
    case Connective::clause: return literal(formula.clause, true);
    case Connective::negation: return negate(operand(0));
    case Connective::conjunction: return both(operand(0), operand(1));
    case Connective::disjunction: return either(operand(0), operand(1));
    case Connective::exclusive_or: return differ(operand(0), operand(1));
    case Connective::equivalence: return negate(differ(operand(0), operand(1)));
  }
  throw std::logic_error("unknown connective");
}

Diagram Diagrams::literal(ClauseIndex clause, bool value) {
  return value ? make(clause, Diagram::never, Diagram::always)
               : make(clause, Diagram::always, Diagram::never);
}

Diagram Diagrams::cube(const Row& row) {
  Diagram result = Diagram::always;
  for (auto clause = static_cast<ClauseIndex>(row.size()); clause-- > 0;) {
    if (row[clause] != kNoValue) result = both(literal(clause, row[clause] == kTrue), result);
  }
  return result;
}

Diagram Diagrams::of(const RowSet& set) {
  std::vector<Diagram> made{Diagram::never, Diagram::always};
  for (const RowSet::Node& node : set.nodes | std::views::drop(made.size())) {
    made.push_back(make(node.clause, made[node.if_false], made[node.if_true]));
  }
  return made[set.root];
}

Diagram Diagrams::choose(Diagram condition, Diagram if_true, Diagram if_false) {
  if (condition == Diagram::always || if_true == if_false) return if_true;
  if (condition == Diagram::never) return if_false;
  if (if_true == Diagram::always && if_false == Diagram::never) return condition;

  const RowSet::Node head = nodes_[index_of(condition)];
  if (head.if_false == RowSet::kNone && head.if_true == RowSet::kAll &&
      head.clause < std::min(top(if_true), top(if_false))) {
    return make(head.clause, if_false, if_true);
  }

  const Memo<Diagram>::Key key{index_of(condition), index_of(if_true), index_of(if_false)};
  if (const auto known = chosen_.find(key)) return *known;
  if (++steps_ > kMaxSteps) refuse(kMaxSteps, "steps");
  if (chosen_.size() > kMaxRemembered) chosen_ = {};
  const ClauseIndex clause = std::min({top(condition), top(if_true), top(if_false)});
  const auto side = [&](bool value) {
    return choose(branch(condition, clause, value), branch(if_true, clause, value),
                  branch(if_false, clause, value));
  };
  const Diagram low = side(false);
  return chosen_.keep(key, make(clause, low, side(true)));
}

Diagram Diagrams::restrict(Diagram a, ClauseIndex clause, bool value) {
  Memo<Diagram> done;
  const auto visit = [&](const auto& self, Diagram node) -> Diagram {
    if (top(node) >= clause) return branch(node, clause, value);
    if (const auto known = done.find({index_of(node)})) return *known;
    const ClauseIndex tested = top(node);
    const Diagram low = self(self, branch(node, tested, false));
    const Diagram high = self(self, branch(node, tested, true));
    return done.keep({index_of(node)}, make(tested, low, high));
  };
  return visit(visit, a);
}

Diagram Diagrams::determination(Diagram predicate, ClauseIndex clause) {
  const Diagram if_true = restrict(predicate, clause, true);
  return differ(if_true, restrict(predicate, clause, false));
}

RowSet Diagrams::rows(Diagram a) const {
  RowSet set;
  Memo<RowSet::NodeIndex> copied;
  const auto copy = [&](const auto& self, RowSet::NodeIndex index) -> RowSet::NodeIndex {
    if (index <= RowSet::kAll) return index;
    if (const auto known = copied.find({index})) return *known;
    const RowSet::Node& node = nodes_[index];
    set.nodes.push_back({node.clause, self(self, node.if_false), self(self, node.if_true)});
    return copied.keep({index}, static_cast<RowSet::NodeIndex>(set.nodes.size() - 1));
  };
  set.root = copy(copy, index_of(a));
  return set;
}

Diagram Diagrams::make(ClauseIndex clause, Diagram if_false, Diagram if_true) {
  if (if_false == if_true) return if_true;
  const Memo<Diagram>::Key key{clause, index_of(if_false), index_of(if_true)};
  if (const auto known = unique_.find(key)) return *known;
  if (nodes_.size() > kMaxNodes) refuse(kMaxNodes, "diagram nodes");
  nodes_.push_back({clause, index_of(if_false), index_of(if_true)});
  return unique_.keep(key, static_cast<Diagram>(nodes_.size() - 1));
}

}  // namespace logicov::logic
