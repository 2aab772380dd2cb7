#include "logic/rows.h"
#include <functional>

namespace logicov::logic {

std::optional<bool> evaluate(const Formula& formula, const Row& row) {
  if (formula.connective == Connective::constant) return formula.value;
  if (formula.connective == Connective::clause) {
    if (row[formula.clause] == kNoValue) return std::nullopt;
    return row[formula.clause] == kTrue;
  }
  const std::optional<bool> left = evaluate(formula.operands[0], row);
  if (formula.connective == Connective::negation) return left ? std::optional(!*left) : std::nullopt;

  const std::optional<bool> right = evaluate(formula.operands[1], row);
  if (formula.connective == Connective::conjunction || formula.connective == Connective::disjunction) {
    const bool dominant = formula.connective == Connective::disjunction;
    if (left == dominant || right == dominant) return dominant;
    return left && right ? std::optional(!dominant) : std::nullopt;
  }
  if (!left || !right) return std::nullopt;
  return (*left == *right) == (formula.connective == Connective::equivalence);
}

bool contains(const RowSet& set, const Row& row) {
  RowSet::NodeIndex at = set.root;
  while (at > RowSet::kAll && (row[set.nodes[at].clause] == kTrue || row[set.nodes[at].clause] == kFalse)) {
    at = row[set.nodes[at].clause] == kTrue ? set.nodes[at].if_true : set.nodes[at].if_false;
  }
  if (at <= RowSet::kAll) return at == RowSet::kAll;

  std::vector<std::optional<bool>> known(at + 1);
  const auto reaches_all = [&](const auto& self, RowSet::NodeIndex index) -> bool {
    if (index <= RowSet::kAll) return index == RowSet::kAll;
    const auto [clause, if_false, if_true] = set.nodes[index];
    if (!known[index])
      known[index] = row[clause] == kUndecided ? self(self, if_true) && self(self, if_false)
                                               : (row[clause] != kFalse && self(self, if_true)) ||
                                                     (row[clause] != kTrue && self(self, if_false));
    return known[index].value();
  };
  return reaches_all(reaches_all, at);
}

std::vector<Row> all_rows(std::size_t clauses) {
  std::vector<Row> rows(std::size_t{1} << clauses, Row(clauses, kTrue));
  for (std::size_t number = 0; number < rows.size(); ++number) {
    for (std::size_t clause = 0; clause < clauses; ++clause) {
      if ((number >> (clauses - 1 - clause) & 1U) != 0) rows[number][clause] = kFalse;
    }
  }
  return rows;
}

std::optional<std::vector<Row>> evaluations(const Formula& formula, std::size_t clauses, std::size_t limit) {
  std::vector<Row> rows{Row(clauses, kNoValue)};
  // Each row stands for a run so far. Those that skip a part are left as they are.
  const auto add = [&](const auto& self, const Formula& part,
                       const std::function<bool(const Row&)>& runs) -> void {
    if (part.connective == Connective::clause) {
      std::vector<Row> longer;
      for (const Row& row : rows) {
        const bool is_run = rows.size() <= limit && runs(row);
        for (const char letter : is_run ? std::string{kFalse, kTrue} : std::string{kNoValue})
          longer.emplace_back(row)[part.clause] = letter;
      }
      rows = std::move(longer);
    }
    for (const Formula& operand : part.operands) {
      const bool may_skip = part.short_circuits && &operand != part.operands.data();
      self(self, operand, [&](const Row& row) {
        return runs(row) &&
               (!may_skip || evaluate(part.operands[0], row) == (part.connective == Connective::conjunction));
      });
    }
  };
  add(add, formula, [](const Row& /*row*/) { return true; });
  return rows.size() <= limit ? std::optional(rows) : std::nullopt;
}

}  // namespace logicov::logic
