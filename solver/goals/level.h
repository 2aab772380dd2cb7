// How hard a round of the solver tries. Each round doubles the last.
#pragma once

#include <algorithm>

#include "solver/budget.h"
#include "solver/smt/solver.h"
#include "solver/symbolic/explorer.h"

namespace logicov {

struct Level {
  unsigned round = 0;
  Budget budget;

  [[nodiscard]] std::uint64_t scaled(std::uint64_t base) const { return base << round; }

  /// Whether tests may set the unit's hidden state directly, and call its static functions.
  [[nodiscard]] bool allows_forcing() const { return round > 0; }

  [[nodiscard]] Bounds bounds() const {
    return {1 + (4U << std::min(round, 8U)), std::min<std::uint64_t>(scaled(4'000), 300'000)};
  }
  /// The largest formula to hand to Z3, which cannot be stopped while it takes one in.
  [[nodiscard]] std::uint64_t max_gates() const { return std::min<std::uint64_t>(scaled(40'000), 1'500'000); }
  [[nodiscard]] Effort query() const { return {scaled(400'000), budget.deadline}; }
  /// Z3's steps for all the queries of one kind on one function.
  [[nodiscard]] std::uint64_t allowance() const { return scaled(1'200'000); }
};

}  // namespace logicov
