// The Boolean structure of a predicate, as a tree whose leaves are clauses.
#pragma once

#include <utility>
#include <vector>

#include "model/id.h"

namespace logicov::inline model {

enum class Connective { constant, clause, negation, conjunction, disjunction, exclusive_or, equivalence };

struct Formula {
  Connective connective = Connective::constant;
  bool value = false;           ///< Of a constant.
  ClauseIndex clause = 0;       ///< Of a clause.
  bool short_circuits = false;  ///< `&&` and `||`, as opposed to `&` and `|`.
  std::vector<Formula> operands;

  static Formula constant(bool value) { return {.connective = Connective::constant, .value = value}; }
  static Formula leaf(ClauseIndex clause) { return {.connective = Connective::clause, .clause = clause}; }
  static Formula negation(Formula operand) {
    Formula result{.connective = Connective::negation};
    result.operands.push_back(std::move(operand));
    return result;
  }
  static Formula binary(Connective connective, Formula left, Formula right, bool short_circuits) {
    Formula result{.connective = connective, .short_circuits = short_circuits};
    result.operands.push_back(std::move(left));
    result.operands.push_back(std::move(right));
    return result;
  }
};

}  // namespace logicov::inline model
