#include "solver/suite/suite.h"

#include <algorithm>
#include <set>

#include "machine/plan/editing.h"
#include "solver/search/mutator.h"
#include "solver/suite/checks.h"
#include "solver/suite/duties.h"
#include "solver/suite/making.h"
#include "solver/suite/mutant_runner.h"
#include "solver/suite/neighbours.h"
#include "solver/suite/selection.h"
#include "solver/suite/shrink.h"
#include "solver/suite/variants.h"

namespace logicov::solver {
namespace {

/// The last call, after only those whose results lead to it.
Plan last_call_of(const Unit& unit, Plan plan) {
  for (std::size_t call = plan.calls.size() - 1; call-- > 0;) {
    if (!is_result_used(plan, call)) machine::remove_call(plan, unit, call);
  }
  return plan;
}

/// The last call made once, with the answers that the stubs give last.
Plan last_call_with_last_answers(const Unit& unit, const Plan& sequence) {
  Plan plan = last_call_of(unit, sequence);
  plan.calls.back().repeats = 1;
  for (Script& script : plan.scripts) script.answers.erase(script.answers.begin(), script.answers.end() - 1);
  return plan;
}

/// The clean entries, and the starts and the single calls of their sequences where those show something of
/// their own for the first time.
std::vector<Candidate> candidates_in(Corpus& corpus, const FunctionIndex& function_index,
                                     const Budget& budget) {
  std::vector<Candidate> candidates;
  std::set<std::tuple<FunctionId, Rank, machine::EventId>> shown;
  const auto shows_more = [&](const Candidate& candidate) {
    const std::size_t before = shown.size();
    for (const machine::EventId event : candidate.events)
      shown.emplace(candidate.plan.calls.back().function, candidate.rank, event);
    return shown.size() > before;
  };
  for (std::size_t index = 0; index < corpus.size(); ++index) {
    const Entry& entry = corpus[static_cast<EntryId>(index)];
    if (!entry.is_clean) continue;
    shows_more(candidates.emplace_back(Candidate{entry.plan, entry.rank, entry.events, entry.ends_abruptly}));
    const auto consider = [&](Plan plan) {
      machine::tidy(plan);
      const machine::Run& run = corpus.machine().run(plan);
      Candidate part{plan, function_index.rank_of(plan), run.events, run.ends_abruptly()};
      if (!run.fault && run.calls_made == plan.calls.size() && shows_more(part))
        candidates.push_back(std::move(part));
    };
    if (entry.rank == Rank::sequence && !entry.plan.scripts.empty() && !budget.is_spent())
      consider(last_call_with_last_answers(function_index.unit(), entry.plan));
    for (Plan plan = entry.plan; plan.calls.size() > 1 && !budget.is_spent(); plan.calls.pop_back()) {
      if (plan.calls.size() < entry.plan.calls.size()) consider(plan);
      consider(last_call_of(function_index.unit(), plan));
      if (plan.calls.size() == 2)
        consider({plan.objects,
                  plan.scripts,
                  {plan.calls.front()},
                  plan.failing_allocation,
                  plan.interrupts,
                  plan.rounds});
    }
  }
  return candidates;
}

/// Each mutant has only been tried until one plan met it, so the others may do for it too.
void try_all_mutants(machine::Machine& machine, const std::vector<Candidate>& killing_tests,
                     const Budget& budget, std::vector<Candidate>& candidates) {
  std::set<machine::EventId> wanted;
  for (const Candidate& killing_test : killing_tests)
    std::ranges::copy_if(killing_test.events, std::inserter(wanted, wanted.end()),
                         [&](machine::EventId event) { return compares_runs(machine, event); });
  for (Candidate& candidate : candidates) {
    if (wanted.empty() || budget.is_spent() || candidate.is_given()) continue;
    MutantRunner runner(machine, candidate.plan);
    const std::set known(candidate.events.begin(), candidate.events.end());
    std::ranges::copy_if(wanted, std::back_inserter(candidate.events), [&](machine::EventId event) {
      return !known.contains(event) && !budget.is_spent() &&
             runner.reports(machine.events()[event].probe, true);
    });
  }
}

/// A sanitizer with its default checks stops at such a shift, so other inputs take the place of those that
/// have one.
void avoid_sign_shifts(Corpus& corpus, const FunctionIndex& function_index, const Selection& selection,
                       const Budget& budget, std::vector<Candidate>& candidates) {
  // Code that shifts so for all inputs would have each of its tests searched in vain.
  constexpr unsigned kMaxFailures = 4;
  machine::Machine& machine = corpus.machine();
  const std::vector<Duties> duties = duties_of(selection, candidates);
  const auto replacements_for = [&](std::size_t index) {
    std::vector<Candidate> found;
    for (const machine::EventId duty : duties[index]) {
      if (std::ranges::any_of(
              found, [&](const Candidate& one) { return std::ranges::count(one.events, duty) != 0; }))
        continue;
      const std::optional<Plan> plan =
          compares_runs(machine, duty) ? std::nullopt
                                       : without_sign_shifts(corpus, function_index, machine.events()[duty],
                                                             candidates[index].plan, budget);
      if (!plan) return std::vector<Candidate>{};
      const machine::Run& run = machine.run(*plan);
      found.push_back({*plan, function_index.rank_of(*plan), run.events, run.ends_abruptly()});
    }
    return found;
  };
  for (std::size_t index = 0, failures = 0; index < duties.size() && failures < kMaxFailures; ++index) {
    if (candidates[index].is_given() || !machine.run(candidates[index].plan).shifts_into_sign) continue;
    const std::vector<Candidate> replacements = replacements_for(index);
    if (replacements.empty()) {
      ++failures;
      continue;
    }
    candidates[index] = replacements.front();
    candidates.insert(candidates.end(), replacements.begin() + 1, replacements.end());
  }
}

using Assignment = std::map<std::size_t, std::vector<Selection::Use>>;

void add_tests(machine::Machine& machine, const std::vector<Candidate>& candidates,
               const Assignment& assignment, Report& report) {
  std::vector<MutantRunner> runners;
  for (const Candidate& candidate : candidates) {
    if (!candidate.is_given()) runners.emplace_back(machine, candidate.plan);
  }
  for (const auto& [requirement, uses] : assignment) {
    Verdict& verdict = report.verdicts[requirement];
    for (const auto& [candidate, id] : uses) {
      const Event& event = machine.events()[id];
      verdict.evidence.push_back({.test = candidate, .row = event.row});
      if (candidates[candidate].is_given()) verdict.evidence.back().given = report.given.at(event);
    }
    const Probe& probe = report.unit.probes[report.requirements[requirement].probe];
    if (probe.kind == ProbeKind::kill && verdict.evidence.front().given.empty()) {
      verdict.kill = runners[uses.front().candidate].kills(probe.mutant);
      if (!verdict.kill) throw std::logic_error("a chosen test does not kill its mutant");
    }
  }

  for (std::size_t index = 0; index < runners.size(); ++index) {
    report.tests.push_back(runners[index].test());
    // A test that a requirement needs has that as its reason to be there.
    if (std::ranges::none_of(assignment, [&](const auto& entry) {
          return std::ranges::count(entry.second, index, &Selection::Use::candidate) != 0;
        }))
      report.tests.back().detects = candidates[index].detects;
    if (candidates[index].earlier != nullptr) report.tests.back().name = candidates[index].earlier->name;
  }
  for (const auto& [requirement, uses] : assignment) {
    const std::vector<Evidence>& sides = report.verdicts[requirement].evidence;
    for (const Evidence& side : sides) {
      if (!side.given.empty()) continue;
      Purpose& purpose = report.tests[side.test].purposes.emplace_back(Purpose{requirement, side.row});
      const Evidence& other = &side == sides.data() ? sides.back() : sides.front();
      if (!other.given.empty()) purpose.given_partner = other.given.front();
      if (other.given.empty() && sides.size() == 2) purpose.partner = other.test;
    }
  }
}

/// Puts the candidates in the source order of the function that each calls, and then of what it shows first.
/// New ones that serve nothing go.
void sort_for_reading(const Report& report, std::vector<Candidate>& candidates, Assignment& assignment) {
  std::vector<std::optional<std::pair<Location, std::size_t>>> last_shown(candidates.size());
  for (const auto& [requirement, uses] : assignment) {
    for (std::size_t side = 0; side < uses.size(); ++side) {
      auto& shown = last_shown[uses[side].candidate];
      shown = std::max(shown, std::optional(std::pair(report.requirements[requirement].location, side)));
    }
  }
  std::vector<std::size_t> order;
  for (std::size_t index = 0; index < candidates.size(); ++index) {
    if (last_shown[index] || candidates[index].earlier != nullptr || candidates[index].detects)
      order.push_back(index);
  }
  std::ranges::sort(order, {}, [&](std::size_t index) {
    const bool is_given = candidates[index].is_given();
    return std::tuple(
        is_given,
        is_given ? FunctionId{} : report.unit.subject_of(candidates[index].plan.calls.back().function),
        !last_shown[index], last_shown[index], index);
  });
  std::vector<Candidate> sorted;
  std::vector<std::size_t> renumbered(candidates.size());
  for (const std::size_t index : order) {
    renumbered[index] = sorted.size();
    sorted.push_back(std::move(candidates[index]));
  }
  candidates = std::move(sorted);
  for (auto& [requirement, uses] : assignment) {
    for (Selection::Use& use : uses) use.candidate = renumbered[use.candidate];
  }
}

}  // namespace

Selection selection_for(const machine::Machine& machine, const FunctionIndex& function_index,
                        const Report& report) {
  std::vector<std::size_t> covered;
  for (std::size_t index = 0; index < report.verdicts.size(); ++index) {
    if (report.verdicts[index].status == Status::covered) covered.push_back(index);
  }
  return {machine.events(), function_index, report.requirements, covered};
}

void build_suite(Corpus& corpus, const FunctionIndex& function_index,
                 const std::vector<Candidate>& killing_tests, const Budget& budget, Report& report) {
  machine::Machine& machine = corpus.machine();
  const Selection selection = selection_for(machine, function_index, report);
  std::vector<Candidate> candidates = candidates_in(corpus, function_index, budget);
  candidates.insert(candidates.end(), killing_tests.begin(), killing_tests.end());
  if (!report.given.empty()) candidates.push_back(candidate_for(machine, report.given));
  candidates = selection.choose(std::move(candidates));
  if (std::ranges::any_of(candidates, [&](const Candidate& one) { return is_irregular(report.unit, one); })) {
    add_regular_neighbours(corpus, function_index, budget.first_part(1, 4), candidates);
    candidates = selection.choose(std::move(candidates));
  }
  if (!killing_tests.empty()) {
    try_all_mutants(machine, killing_tests, budget, candidates);
    candidates = selection.choose(std::move(candidates));
  }
  candidates = selection.prune(std::move(candidates));
  const std::vector<Duties> duties = duties_of(selection, candidates);
  for (std::size_t index = 0; index < candidates.size(); ++index) {
    if (!candidates[index].is_given())
      shrink_candidate(machine, function_index, candidates[index], duties[index], budget);
  }
  avoid_sign_shifts(corpus, function_index, selection, budget, candidates);
  tell_pairs_apart(corpus, function_index, selection, budget, candidates);
  for (Candidate& candidate : candidates) {
    if (!candidate.is_given())
      candidate.plan = with_more_in_view(machine, function_index, std::move(candidate.plan));
  }
  adopt_suite(machine, function_index, std::move(candidates), report);
}

void adopt_suite(machine::Machine& machine, const FunctionIndex& function_index,
                 std::vector<Candidate> candidates, Report& report) {
  const Selection selection = selection_for(machine, function_index, report);
  candidates = selection.prune(std::move(candidates));
  for (Candidate& candidate : candidates) {
    if (!candidate.is_given()) candidate.outcome = outcome_of(make_test(machine, candidate.plan));
  }
  Assignment assignment = selection.assign(candidates);
  sort_for_reading(report, candidates, assignment);
  add_tests(machine, candidates, assignment, report);
}

Candidate candidate_for(machine::Machine& machine, const Given& given) {
  Candidate candidate;
  for (const auto& [event, tests] : given) candidate.events.push_back(machine.id_of(event));
  return candidate;
}

}  // namespace logicov::solver
