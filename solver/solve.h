// Gives every requirement of a unit a verdict, and the unit a suite.
//
//   Report report{.unit = compiled.unit, .requirements = derive(compiled.unit, criteria)};
//   solve(report, *compiled.module, {.budget = {now + 10s}});
#pragma once

#include <functional>
#include <optional>

#include "model/report.h"
#include "solver/budget.h"

namespace llvm {
class Module;
}

namespace logicov {

struct SolveOptions {
  Budget budget;
  /// Tests call this function and no other, even if it is static.
  std::optional<FunctionId> only_entry;
  bool writes_proofs = false;
  bool looks_for_faults = true;       ///< Also where no requirement is at stake.
  bool reports_only_mutants = false;  ///< The other requirements only guide the search.
  /// Each row of evidence gets up to this many different tests, in `Evidence::others`.
  unsigned tests_per_row = 1;
  /// Is told now and then how many requirements are open.
  std::function<void(std::size_t)> on_progress;
};

/// Completes `report`, which has its unit, its requirements and what the user's tests show. `module` is
/// changed.
void solve(Report& report, llvm::Module& module, const SolveOptions& options);

}  // namespace logicov
