// How hard an engine tries in one turn. Each round doubles the last.
#pragma once

#include <algorithm>

#include "solver/smt/budget.h"
#include "solver/smt/solver.h"
#include "solver/symbolic/symbolic_executor.h"

namespace logicov::solver {

struct Level {
  unsigned round = 0;
  /// Whether tests may set the unit's hidden state directly.
  bool may_force = false;
  Budget budget;

  [[nodiscard]] std::uint64_t scaled(std::uint64_t base) const { return base << round; }

  [[nodiscard]] Bounds bounds() const {
    return {1 + (4U << std::min(round, 8U)), std::min<std::uint64_t>(scaled(4'000), 300'000)};
  }

  [[nodiscard]] Effort query() const {
    constexpr std::uint64_t kMaxGates = 1'500'000;
    return {scaled(400'000), budget.deadline, budget.interrupted,
            std::min({scaled(40'000), kMaxGates, 100'000 + longest_turn() / 400}), longest_turn()};
  }
  /// A turn ends once this much has been done in vain.
  [[nodiscard]] Work allowance() const { return std::min(scaled(8'000'000), longest_turn()); }
  [[nodiscard]] Work longest_turn() const { return 10'000'000 + budget.expected_work / 16; }
};

}  // namespace logicov::solver
