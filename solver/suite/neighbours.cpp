#include "solver/suite/neighbours.h"

#include "machine/plan/editing.h"
#include "model/conventions.h"
#include "solver/search/mutator.h"
#include "solver/suite/duties.h"
#include "solver/suite/making.h"
#include "solver/suite/shrink.h"

#include <algorithm>
#include <map>
#include <set>

namespace logicov::solver {
namespace {

constexpr unsigned kNeighbours = 200;
/// For all the pairs of a suite, and for each test.
constexpr Work kWorkOnPairs = 2'000'000;
constexpr Work kWorkOnPairsPerTest = 200'000;

/// Calls `take` with clean plans near to the candidate's and with their runs, until it returns true.
template <class Taker>
void try_neighbours(Corpus& corpus, const FunctionIndex& function_index, const Candidate& candidate,
                    const Budget& budget, Taker take) {
  machine::Machine& machine = corpus.machine();
  const Entry parent = entry_for(function_index.unit(), candidate.plan, candidate.rank,
                                 machine.run(candidate.plan, {.traces = true}));
  Mutator mutator(corpus, function_index, parent, candidate.rank >= Rank::forced);
  for (unsigned tries = 0; tries < kNeighbours && !budget.is_spent(); ++tries) {
    Plan plan = mutator.next();
    machine::tidy(plan);
    const machine::Run& run = machine.run(plan, {.step_limit = 2 * parent.steps + 2000});
    if (!run.fault && run.calls_made == plan.calls.size() && take(plan, run)) return;
  }
}

}  // namespace

bool is_irregular(const Unit& unit, const Candidate& candidate) {
  return candidate.ends_abruptly || !unusual_inputs(unit, candidate.plan).empty();
}

void add_regular_neighbours(Corpus& corpus, const FunctionIndex& function_index, const Budget& budget,
                            std::vector<Candidate>& candidates) {
  const Unit& unit = function_index.unit();
  std::set<machine::EventId> regular;
  for (const Candidate& candidate : candidates) {
    if (!is_irregular(unit, candidate)) regular.insert(candidate.events.begin(), candidate.events.end());
  }
  const auto is_lacking = [&](machine::EventId event) { return !regular.contains(event); };
  std::vector<Candidate> found;
  for (const Candidate& candidate : candidates) {
    // The last events of a run that ends abruptly are mostly those that lead to that.
    if (!is_irregular(unit, candidate) ||
        std::ranges::count_if(candidate.events, is_lacking) <= (candidate.ends_abruptly ? 2 : 0))
      continue;
    try_neighbours(corpus, function_index, candidate, budget, [&](const Plan& plan, const machine::Run& run) {
      const auto is_gained = [&](machine::EventId event) {
        return is_lacking(event) && std::ranges::count(candidate.events, event) != 0;
      };
      if (run.ends_abruptly() || std::ranges::none_of(run.events, is_gained) ||
          !unusual_inputs(unit, plan).empty())
        return false;
      regular.insert(run.events.begin(), run.events.end());
      found.push_back({plan, function_index.rank_of(plan), run.events});
      return std::ranges::none_of(candidate.events, is_lacking);
    });
  }
  candidates.insert(candidates.begin(), found.begin(), found.end());
}

void tell_pairs_apart(Corpus& corpus, const FunctionIndex& function_index, const Selection& selection,
                      const Budget& budget, std::vector<Candidate>& candidates) {
  machine::Machine& machine = corpus.machine();
  const Work end = machine.work() + kWorkOnPairs + kWorkOnPairsPerTest * candidates.size();
  const auto outcome = [&](const Plan& plan) { return outcome_of(make_test(machine, plan)); };
  for (Candidate& candidate : candidates) {
    if (!candidate.is_given()) candidate.outcome = outcome(candidate.plan);
  }
  const std::vector<Duties> duties = duties_of(selection, candidates);
  std::map<std::size_t, std::set<std::size_t>> partners;
  for (const auto& [requirement, uses] : selection.assign(candidates)) {
    if (uses.size() != 2 || uses[0].candidate == uses[1].candidate) continue;
    partners[uses[0].candidate].insert(uses[1].candidate);
    partners[uses[1].candidate].insert(uses[0].candidate);
  }
  for (const auto& entry : partners) {
    Candidate& candidate = candidates[entry.first];
    const auto alike = [&](const std::string& own) {
      return std::ranges::count(entry.second, own,
                                [&](std::size_t other) { return candidates[other].outcome; });
    };
    const auto before = alike(candidate.outcome);
    if (candidate.is_given() || before == 0 || candidate.plan.wait_steps != 0 || machine.work() > end)
      continue;
    DutyCheck does_duties(machine, function_index, candidate, duties[entry.first]);
    const Acceptance is_better = [&](const Plan& plan, const machine::Run& run) {
      return plan.calls.back().function == candidate.plan.calls.back().function && does_duties(plan, run) &&
             alike(outcome(plan)) < before;
    };
    std::optional<Plan> better;
    try_neighbours(corpus, function_index, candidate, budget, [&](const Plan& plan, const machine::Run& run) {
      if (is_better(plan, run)) better = plan;
      return better || machine.work() > end;
    });
    if (!better) continue;
    replace_plan(machine, function_index, candidate, shrink(machine, *std::move(better), is_better, budget),
                 duties[entry.first]);
    candidate.outcome = outcome(candidate.plan);
  }
}

}  // namespace logicov::solver
