#include "logic/table/inputs.h"

#include <algorithm>
#include <numeric>

namespace logicov::logic {
namespace {

std::vector<std::size_t> first_bits(const Question& question, std::span<const GroupRows> rows) {
  std::vector<std::size_t> widths(question.clauses.size() + 1, 1);
  for (std::size_t group = 0; group < rows.size(); ++group) {
    for (const Row& row : rows[group]) {
      for (std::size_t index = 0; index < row.size(); ++index) {
        if (row[index] == kNoValue) widths[question.groups[group].clauses[index]] = 2;
      }
    }
  }
  std::vector<std::size_t> starts(widths.size());
  std::exclusive_scan(widths.begin(), widths.end(), starts.begin(), std::size_t{0});
  return starts;
}

}  // namespace

Inputs::Inputs(const Question& question, std::span<const GroupRows> rows)
    : question_(question), starts_(first_bits(question, rows)), space_(starts_[question.own_clauses]) {
  for (std::size_t group = rows.size(); group-- > 0;) {
    Diagram any = Diagram::never;
    for (const Row& row : rows[group]) {
      Diagram all = Diagram::always;
      for (std::size_t index = row.size(); index-- > 0;) {
        all = space_.both(has_letter(question.groups[group].clauses[index], row[index]), all);
      }
      any = space_.either(any, all);
    }
    assumed_ = space_.both(any, assumed_);
  }
  const Diagram has_result = defined(question.predicate.formula);
  possible_ = own_bits_of(space_.both(assumed_, has_result));
  for (const Statement& assumption : question.assumptions) {
    assumed_ = space_.both(assumed_, defined(assumption.formula));
    assumed_ = space_.both(assumed_, where(assumption.formula, true));
  }
  allowed_ = own_bits_of(space_.both(assumed_, has_result));
}

Diagram Inputs::has_letter(ClauseIndex clause, char letter) {
  const Diagram value = space_.is(bit(starts_[clause + 1] - 1), letter == kTrue);
  if (!can_lack_value(clause)) return letter == kNoValue ? Diagram::never : value;
  return space_.both(space_.is(bit(starts_[clause]), letter != kNoValue), value);
}

Diagram Inputs::where(const Formula& formula, bool value) {
  const auto visit = [&](const auto& self, const Formula& part) -> std::pair<Diagram, Diagram> {
    if (part.connective == Connective::constant) {
      return {space_.is(Diagram::never, part.value), space_.is(Diagram::always, part.value)};
    }
    if (part.connective == Connective::clause)
      return {has_letter(part.clause, kFalse), has_letter(part.clause, kTrue)};
    const auto [left_false, left_true] = self(self, part.operands[0]);
    if (part.connective == Connective::negation) return {left_true, left_false};
    const auto [right_false, right_true] = self(self, part.operands[1]);
    if (part.connective == Connective::conjunction) {
      return {space_.either(left_false, right_false), space_.both(left_true, right_true)};
    }
    if (part.connective == Connective::disjunction) {
      return {space_.both(left_false, right_false), space_.either(left_true, right_true)};
    }
    const Diagram same = space_.choose(left_true, right_true, space_.both(left_false, right_false));
    const Diagram unlike = space_.choose(left_true, right_false, space_.both(left_false, right_true));
    return part.connective == Connective::equivalence ? std::pair(unlike, same) : std::pair(same, unlike);
  };
  const auto [if_false, if_true] = visit(visit, formula);
  return value ? if_true : if_false;
}

Diagram Inputs::defined(const Formula& formula) {
  if (formula.connective == Connective::clause) {
    return can_lack_value(formula.clause) ? bit(starts_[formula.clause]) : Diagram::always;
  }
  if (formula.operands.empty()) return Diagram::always;
  const Diagram left = defined(formula.operands[0]);
  if (formula.connective == Connective::negation) return left;
  Diagram right = defined(formula.operands[1]);
  if (formula.short_circuits && right != Diagram::always) {
    right = space_.either(right, where(formula.operands[0], formula.connective == Connective::disjunction));
  }
  return space_.both(left, right);
}

Diagram Inputs::own_bits_of(Diagram points) {
  Memo<Diagram> done;
  const auto visit = [&](const auto& self, Diagram node) -> Diagram {
    const ClauseIndex tested = space_.top(node);
    if (tested >= Space::variable(space_.bits(), Side::first)) {
      return node == Diagram::never ? node : Diagram::always;
    }
    if (const auto known = done.find({index_of(node)})) return *known;
    const Diagram low = self(self, space_.branch(node, tested, false));
    return done.keep({index_of(node)},
                     space_.make(tested, low, self(self, space_.branch(node, tested, true))));
  };
  return visit(visit, points);
}

Diagram Inputs::completions(const Row& row) {
  Diagram points = Diagram::always;
  for (auto clause = static_cast<ClauseIndex>(row.size()); clause-- > 0;) {
    if (row[clause] != kNoValue) points = space_.both(has_letter(clause, row[clause]), points);
  }
  return points;
}

Row Inputs::letters(const Point& point, std::size_t clauses) const {
  Row row;
  for (ClauseIndex clause = 0; clause < clauses; ++clause) {
    const bool lacks_value = can_lack_value(clause) && point[starts_[clause]] == kFalse;
    row += lacks_value ? kNoValue : point[starts_[clause + 1] - 1];
  }
  return row;
}

Point Inputs::point_of(const Row& row) const {
  Point point;
  for (ClauseIndex clause = 0; clause < row.size(); ++clause) {
    if (can_lack_value(clause)) point += letter_of(row[clause] != kNoValue);
    point += letter_of(row[clause] == kTrue);
  }
  return point;
}

Row Inputs::some_whole_row(Diagram points) const {
  return letters(space_.nearest(points, Point(starts_.back(), kTrue)), question_.clauses.size());
}

Row Inputs::whole_row(const Point& point) {
  return some_whole_row(space_.both(assumed_, space_.only(point)));
}

std::optional<Row> Inputs::difference() {
  const Formula& first = question_.predicate.formula;
  const Formula& second = question_.other.value().formula;
  const Diagram first_defined = defined(first);
  const Diagram second_defined = defined(second);
  const Diagram first_true = where(first, true);
  const Diagram unlike = space_.differ(first_true, where(second, true));
  Diagram points = space_.both(assumed_, space_.both(space_.both(first_defined, second_defined), unlike));
  if (points == Diagram::never) points = space_.both(assumed_, space_.differ(first_defined, second_defined));
  if (points == Diagram::never) return std::nullopt;
  return some_whole_row(points);
}

}  // namespace logicov::logic
