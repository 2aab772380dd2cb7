#include "logic/rows.h"

namespace logicov {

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
  while (at > RowSet::kAll && row[set.nodes[at].clause] != kNoValue) {
    at = row[set.nodes[at].clause] == kTrue ? set.nodes[at].if_true : set.nodes[at].if_false;
  }
  if (at <= RowSet::kAll) return at == RowSet::kAll;

  std::vector<bool> reaches_all(at + 1);
  reaches_all[RowSet::kAll] = true;
  for (RowSet::NodeIndex index = RowSet::kAll + 1; index <= at; ++index) {
    const RowSet::Node& node = set.nodes[index];
    reaches_all[index] = (row[node.clause] != kFalse && reaches_all[node.if_true]) ||
                         (row[node.clause] != kTrue && reaches_all[node.if_false]);
  }
  return reaches_all[at];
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

}  // namespace logicov
