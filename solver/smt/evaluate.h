// Questions about whole terms.
#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "solver/smt/terms.h"

namespace logicov::solver {

/// The values of terms for given values of their variables. The others are zero.
class Valuation {
 public:
  explicit Valuation(const Terms& terms) : terms_(terms) {}

  /// Must come before any later term is evaluated.
  void assign(Term variable, Word value) { assigned_[variable] = value; }
  Word operator()(Term term);

 private:
  const Terms& terms_;
  std::unordered_map<Term, Word> assigned_;
  Table<Term, Word> values_;
};

/// Whether all `conditions` hold for one of a few random valuations. There must be at least one condition.
/// This is far quicker than a solver where they divide or multiply, and are easy to meet.
bool holds_for_a_sample(const Terms& terms, std::span<const Term> conditions);

/// `roots` and all the terms below them, operands first.
std::vector<Term> cone_of(const Terms& terms, std::span<const Term> roots);

/// Roughly how many gates a solver needs for the terms of `cone`.
std::uint64_t gates_in(const Terms& terms, std::span<const Term> cone);

}  // namespace logicov::solver
