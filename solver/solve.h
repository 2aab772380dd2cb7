// The search for inputs and for proofs.
#pragma once

#include <functional>
#include <optional>
#include <span>

#include "machine/ir/program.h"
#include "model/report.h"
#include "model/statistics.h"
#include "solver/smt/budget.h"

namespace logicov::solver {

struct SolveOptions {
  Budget budget;
  /// Tests call this function and no other, even if it is static.
  std::optional<FunctionId> only_entry;
  std::span<const std::string> examples;  ///< Texts that the search tries as inputs.
  /// Other work can use the time that is left. So in the second half of the budget, the search ends once it
  /// has settled nothing for most of its work.
  bool leaves_time = false;
  bool writes_proofs = false;
  bool only_proves = false;           ///< No input is looked for, unless there are mutants.
  bool looks_for_faults = true;       ///< Also where no requirement is at stake.
  bool reports_only_mutants = false;  ///< The other requirements only guide the search.
  bool ends_tests_at_rows = false;    ///< Each row of evidence comes from the last call of its test.
  /// Each row of evidence gets up to this many different tests, in `Evidence::others`.
  unsigned tests_per_row = 1;
  Statistics* statistics = nullptr;  ///< Where the engines add their work and their yield.
  /// Is told now and then how many requirements are open.
  std::function<void(std::size_t)> on_progress;
  /// Is told which function the work turns to, or that it is on no one's in particular.
  std::function<void(std::optional<FunctionId>)> on_turn;
};

class FunctionIndex;

/// Completes `report`, which has its unit, its requirements and what the user's tests show. Spare
/// requirements stay in it.
void search(const machine::Program& program, const FunctionIndex& function_index, Report& report,
            const SolveOptions& options);

}  // namespace logicov::solver
