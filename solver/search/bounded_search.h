// Has Z3 fill a plan's holes so that its run meets open requirements, or shows undefined behaviour.
#pragma once

#include "solver/search/corpus.h"
#include "solver/search/goals.h"
#include "solver/search/level.h"
#include "solver/symbolic/holes.h"

namespace logicov::solver {

/// Gives buffers and arrays room, since the solver cannot grow them.
Plan with_room(const Types& types, Plan plan, const Level& level);

/// The plan in `holes` with the values of the solver's last model for `conditions`.
Plan plan_from_model(const Terms& terms, const Holes& holes, Solver& solver,
                     std::span<const Term> conditions);

/// How long a run of such a plan may be. One that goes on far past its trace most likely never ends.
inline std::uint64_t step_limit_after(const Trace& trace) {
  return std::min(4 * trace.steps + 50'000, machine::RunOptions::kMaxSteps);
}

/// All the runs of plans that have the shape of one known plan, as one formula.
class BoundedSearch {
 public:
  BoundedSearch(Corpus& corpus, const FunctionIndex& function_index, const Progress& progress, Plan shape,
                const Level& level);

  /// Offers the corpus a test for each open requirement that one can be found for.
  Turn meet_requirements();
  /// Offers runs that reach what is still open and then fail, and runs that fail at new lines.
  void find_faults();

 private:
  std::vector<std::size_t> open_requirements();
  std::vector<Term> single_goals();
  void run_results(const std::function<std::vector<Term>()>& goals, Term premise);
  Satisfiable ask(std::span<const Term> conditions);
  void meet_pairs();
  [[nodiscard]] bool is_spent() const;

  Corpus& corpus_;
  const machine::Program& program_;
  const Progress& progress_;
  const Level& level_;
  std::vector<FunctionId> functions_;
  Terms terms_;
  Holes holes_;
  Trace trace_;
  Goals goals_;
  Solver solver_{terms_};
  Work fruitful_work_ = 0;
  bool is_limited_ = false;
};

}  // namespace logicov::solver
