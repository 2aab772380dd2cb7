#include "solver/unit_analysis.h"

#include <unordered_map>
#include <utility>

#include <boost/pending/disjoint_sets.hpp>

#include "logic/meeting.h"
#include "machine/concrete/start_up.h"
#include "machine/ir/calls.h"
#include "machine/ir/fingerprint.h"
#include "machine/ir/lower.h"
#include "solver/assumptions.h"
#include "solver/proof/callers.h"
#include "solver/search/progress.h"
#include "solver/suite/mutant_runner.h"
#include "solver/suite/strengthening.h"
#include "solver/suite/suite.h"

namespace logicov::solver {
namespace {

/// More would gain little from each other, and could not be spread over workers.
constexpr std::size_t kMaxGroup = 32;
/// The methods of a class all need its objects, which each group would have to find again.
constexpr std::size_t kMaxGroupWithClasses = 512;
/// Starting a group costs in proportion to the unit, so above this many, unrelated functions share one.
constexpr std::size_t kUsualGroups = 48;

machine::Program started(const Unit& unit, llvm::Module& module, double seconds) {
  machine::Program program = machine::lower(unit, module, seconds);
  check_assumptions(program);
  machine::start_up(program);
  return program;
}

}  // namespace

struct UnitAnalysis::State {
  Report& report;
  machine::Program program;
  std::optional<FunctionId> only_entry;
  machine::Machine machine{program};
  FunctionIndex function_index{machine, only_entry};
  machine::Fingerprints fingerprints{program};
  std::map<FunctionId, std::string> known_fingerprints;
  std::map<FunctionId, std::vector<std::size_t>> by_function;
  std::unordered_map<std::string, std::size_t> by_id;

  std::vector<StrengthTask> strength_tasks;

  /// The outcomes' tests, each once, after the earlier ones.
  std::vector<Candidate> candidates_of(std::span<const Outcome> outcomes,
                                       std::span<const StoredTest> earlier) {
    std::vector<Candidate> candidates;
    for (const StoredTest& stored_test : earlier)
      candidates.emplace_back(replay(stored_test).value()).earlier = &stored_test;
    // Tests that were chosen for different mutants may have been shrunk to the same plan.
    std::map<Plan, StoredTest> fresh;
    for (const Outcome& outcome : outcomes) {
      for (const StoredTest& stored_test : outcome.stored_tests) {
        const auto [same, is_new] = fresh.try_emplace(stored_test.plan, stored_test);
        if (!is_new) std::ranges::copy(stored_test.mutants, std::back_inserter(same->second.mutants));
      }
    }
    for (const auto& [plan, stored_test] : fresh) candidates.push_back(replay(stored_test).value());
    if (!report.given.empty()) candidates.push_back(candidate_for(machine, report.given));
    return candidates;
  }

  void add_events(const std::vector<Candidate>& candidates, Progress& progress) const {
    std::set<machine::EventId> events;
    for (const Candidate& candidate : candidates)
      events.insert(candidate.events.begin(), candidate.events.end());
    for (const machine::EventId event : events) progress.add(machine.events()[event]);
  }

  /// Nothing unless its run is clean to the end.
  std::optional<Candidate> replay(const StoredTest& stored_test) {
    const machine::Run& run = machine.run(stored_test.plan);
    if (run.fault || run.calls_made != stored_test.plan.calls.size()) return std::nullopt;
    Candidate candidate{stored_test.plan, function_index.rank_of(stored_test.plan), run.events,
                        run.ends_abruptly()};
    candidate.detects = stored_test.detects;
    if (stored_test.mutants.empty()) return candidate;
    MutantRunner runner(machine, stored_test.plan);
    for (const std::string& id : std::set(stored_test.mutants.begin(), stored_test.mutants.end())) {
      if (!by_id.contains(id)) continue;
      const ProbeId probe = report.requirements[by_id.at(id)].probe;
      if (runner.reports(probe)) candidate.events.push_back(machine.event_at(probe));
    }
    return candidate;
  }
};

void solve(Report& report, llvm::Module& module, const SolveOptions& options) {
  UnitAnalysis(report, module, machine::kAmpleSeconds, options.only_entry).solve(options);
}

void UnitAnalysis::solve(const SolveOptions& options) {
  solver::search(state_->program, state_->function_index, state_->report, options);
  drop_spares(state_->report);
}

std::variant<Expectations, FaultDescription> UnitAnalysis::observe_mutant(const Plan& plan, MutantId mutant) {
  const machine::Run& run = state_->machine.run(plan, {.observes = true, .version = Version::of(mutant)});
  if (run.fault) return run.fault->description();
  return run.expected;
}

UnitAnalysis::UnitAnalysis(Report& report, llvm::Module& module, double seconds,
                           std::optional<FunctionId> only_entry)
    : state_(std::make_unique<State>(report, started(report.unit, module, seconds), only_entry)) {
  report.stubs = machine::stubs_of(state_->program);
  for (std::size_t index = 0; index < report.requirements.size(); ++index) {
    state_->by_function[report.requirements[index].function].push_back(index);
    state_->by_id[report.requirements[index].id] = index;
  }
}

UnitAnalysis::~UnitAnalysis() = default;

std::vector<FunctionId> UnitAnalysis::targets() const {
  std::vector<FunctionId> functions;
  for (const auto& [function, requirements] : state_->by_function) functions.push_back(function);
  return functions;
}

std::span<const std::size_t> UnitAnalysis::requirements_of(FunctionId function) const {
  return state_->by_function.at(function);
}

const std::string& UnitAnalysis::fingerprint(FunctionId function) {
  std::string& known = state_->known_fingerprints[function];
  if (known.empty()) known = state_->fingerprints.of(function);
  return known;
}

std::vector<FunctionGroup> UnitAnalysis::groups_of(std::span<const FunctionId> functions) const {
  const Unit& unit = state_->report.unit;
  boost::disjoint_sets_with_storage<> kin(unit.functions.size());
  for (const FunctionId id : unit.functions.ids()) {
    for (const FunctionId other : state_->function_index[id].reaches)
      kin.union_set(index_of(id), index_of(other));
    for (const FunctionId other : state_->function_index[id].related)
      kin.union_set(index_of(id), index_of(other));
  }
  std::map<std::size_t, std::vector<FunctionId>> families;
  for (const FunctionId function : functions) families[kin.find_set(index_of(function))].push_back(function);

  const std::size_t least = std::min(kMaxGroup, functions.size() / kUsualGroups);
  std::vector<FunctionGroup> groups;
  for (const auto& [root, family] : families) {
    const bool joins = !groups.empty() && groups.back().functions.size() + family.size() <= least;
    const std::size_t first = groups.size() - (joins ? 1 : 0);
    const std::size_t most = unit.is_called_through_adapters() ? kMaxGroupWithClasses : kMaxGroup;
    const std::size_t count = (family.size() + most - 1) / most;
    groups.resize(first + count);
    for (std::size_t index = 0; index < family.size(); ++index) {
      FunctionGroup& group = groups[first + index * count / family.size()];
      group.functions.push_back(family[index]);
      group.requirements += requirements_of(family[index]).size();
    }
  }
  std::ranges::sort(groups, {},
                    [](const FunctionGroup& group) { return std::tie(group.requirements, group.functions); });
  return groups;
}

std::vector<Outcome> UnitAnalysis::search(std::span<const FunctionId> functions,
                                          const SolveOptions& options) {
  std::set<std::size_t> wanted;
  for (const FunctionId function : functions)
    wanted.insert(requirements_of(function).begin(), requirements_of(function).end());
  Report part{.unit = state_->report.unit, .given = state_->report.given};
  for (const std::size_t index : wanted) part.requirements.push_back(state_->report.requirements[index]);
  solver::search(state_->program, state_->function_index, part, options);
  return outcomes_of(part);
}

bool UnitAnalysis::holds(const Outcome& outcome) {
  std::vector<Requirement> met;
  for (const std::size_t index : requirements_of(outcome.function)) {
    if (!outcome.leftovers.contains(state_->report.requirements[index].id))
      met.push_back(state_->report.requirements[index]);
  }
  std::map<ProbeId, std::set<Row>> rows;
  for (const StoredTest& stored_test : outcome.stored_tests) {
    const std::optional<Candidate> candidate = state_->replay(stored_test);
    if (!candidate) return false;
    for (const machine::EventId id : candidate->events)
      rows[state_->machine.events()[id].probe].insert(state_->machine.events()[id].row);
  }
  const auto is_shown = [&](const Requirement& one) {
    return logic::is_met(one, std::vector(rows[one.probe].begin(), rows[one.probe].end()));
  };
  const auto recurs = [&](const Finding& finding) {
    const std::optional<Trouble> trouble = trouble_with(finding.plan);
    return trouble && trouble->fault == finding.fault && trouble->line == finding.line;
  };
  return std::ranges::all_of(met, is_shown) && std::ranges::all_of(outcome.findings, recurs);
}

Outcome UnitAnalysis::lost(FunctionId function, const Reason& reason) const {
  Outcome outcome{function};
  for (const std::size_t index : requirements_of(function)) {
    const Requirement& requirement = state_->report.requirements[index];
    outcome.leftovers[requirement.id] =
        requirement.is_fallback ? Verdict{Status::spare} : Verdict{.reason = reason};
  }
  return outcome;
}

std::optional<Trouble> UnitAnalysis::trouble_with(const Plan& plan) {
  const machine::Run& run = state_->machine.run(plan);
  if (run.fault) return Trouble{run.fault->description(), run.fault->line};
  if (run.calls_made != plan.calls.size()) return Trouble{};
  return std::nullopt;
}

std::optional<Expectations> UnitAnalysis::observe(const Plan& plan) {
  if (trouble_with(plan)) return std::nullopt;
  return state_->machine.run(plan, {.observes = true}).expected;
}

std::optional<Expectations> UnitAnalysis::expectations_of(const Plan& plan) {
  if (trouble_with(plan)) return std::nullopt;
  return MutantRunner(state_->machine, plan).test().expected;
}

std::set<ProbeId> UnitAnalysis::probes_passed_by(const Plan& plan) {
  std::set<ProbeId> probes;
  for (const Event& event : events_of(plan)) probes.insert(event.probe);
  return probes;
}

std::vector<Event> UnitAnalysis::events_of(const Plan& plan) {
  std::vector<Event> events;
  for (const machine::EventId event : state_->machine.run(plan).events)
    events.push_back(state_->machine.events()[event]);
  return events;
}

std::vector<NewTest> UnitAnalysis::new_tests(std::span<const Outcome> outcomes,
                                             std::span<const StoredTest> earlier) {
  const Report& report = state_->report;
  std::vector<Candidate> candidates = state_->candidates_of(outcomes, earlier);
  Progress progress(report.unit, report.requirements);
  state_->add_events(candidates, progress);
  std::vector<std::size_t> covered;
  for (std::size_t index = 0; index < report.requirements.size(); ++index) {
    const auto is_left = [&](const Outcome& outcome) {
      return outcome.leftovers.contains(report.requirements[index].id);
    };
    if (progress.verdicts()[index].status == Status::covered && std::ranges::none_of(outcomes, is_left))
      covered.push_back(index);
  }
  const Selection selection(state_->machine.events(), state_->function_index, report.requirements, covered);
  candidates = selection.prune(std::move(candidates));
  std::map<std::size_t, NewTest> tests;
  for (const auto& [requirement, uses] : selection.assign(candidates)) {
    for (const auto& [candidate, event] : uses) {
      if (candidates[candidate].earlier != nullptr || candidates[candidate].is_given()) continue;
      tests.try_emplace(candidate, NewTest{candidates[candidate].plan})
          .first->second.rows.emplace_back(report.requirements[requirement].id,
                                           state_->machine.events()[event].row);
    }
  }
  const auto values = std::views::values(tests);
  return {values.begin(), values.end()};
}

std::vector<StrengthPart> UnitAnalysis::plan_strengthening(std::span<const NewTest> tests,
                                                           std::span<const Plan> earlier) {
  const Report& report = state_->report;
  const auto functions_of = [&](const Plan& plan) {
    std::set<FunctionId> entered;
    for (const ProbeId probe : probes_passed_by(plan)) entered.insert(report.unit.probes[probe].function);
    std::erase_if(entered, [&](FunctionId function) { return !state_->by_function.contains(function); });
    return entered;
  };
  std::set<FunctionId> entered;
  for (const NewTest& test : tests) entered.merge(functions_of(test.plan));

  std::vector<StrengthTask>& tasks = state_->strength_tasks;
  std::map<FunctionId, std::size_t> part_of;
  for (const FunctionGroup& group : groups_of(std::vector(entered.begin(), entered.end()))) {
    StrengthTask& task = tasks.emplace_back(StrengthTask{group.functions});
    for (const FunctionId function : group.functions) {
      part_of[function] = tasks.size() - 1;
      for (const std::size_t index : requirements_of(function)) {
        if (report.unit.probes[report.requirements[index].probe].compares_runs())
          task.kills.push_back(report.requirements[index]);
      }
    }
  }
  for (const NewTest& test : tests) {
    const std::optional<Candidate> candidate = state_->replay({test.plan});
    if (!candidate) continue;
    Duties duties;
    for (const auto& [id, row] : test.rows)
      duties.insert(state_->machine.id_of({report.requirements[state_->by_id.at(id)].probe, row}));
    const auto own = part_of.find(report.requirements[state_->by_id.at(test.rows.back().first)].function);
    if (own == part_of.end() || !std::ranges::all_of(duties, [&](machine::EventId duty) {
          return std::ranges::count(candidate->events, duty) != 0;
        }))
      continue;
    tasks[own->second].tests.push_back(*candidate);
    tasks[own->second].duties.push_back(std::move(duties));
  }
  for (const Plan& plan : earlier) {
    std::set<std::size_t> parts;
    for (const FunctionId function : trouble_with(plan) ? std::set<FunctionId>() : functions_of(plan)) {
      if (part_of.contains(function)) parts.insert(part_of.at(function));
    }
    for (const std::size_t part : parts) tasks[part].earlier.push_back(plan);
  }
  std::erase_if(tasks, [](const StrengthTask& task) { return task.tests.empty(); });

  std::vector<StrengthPart> parts;
  for (const StrengthTask& task : tasks) {
    StrengthPart& part = parts.emplace_back(StrengthPart{task.functions, task.earlier, task.kills.size()});
    for (const Candidate& test : task.tests) part.plans.push_back(test.plan);
  }
  return parts;
}

std::vector<StoredTest> UnitAnalysis::strengthen(std::size_t part, const Budget& budget) {
  return solver::strengthen(state_->machine, state_->function_index, state_->strength_tasks[part], budget);
}

void UnitAnalysis::assemble(std::span<const Outcome> outcomes, std::span<const StoredTest> earlier,
                            std::span<const StoredTest> stronger) {
  Report& report = state_->report;
  Progress progress(report.unit, report.requirements);

  std::map<std::tuple<FunctionId, std::uint32_t, FaultDescription>, std::size_t> findings;
  std::vector<std::size_t> spares;
  for (const Outcome& outcome : outcomes) {
    std::vector<std::size_t> renumbered;
    for (const Finding& finding : outcome.findings) {
      const auto [entry, is_new] =
          findings.try_emplace({finding.function, finding.line, finding.fault}, findings.size());
      if (is_new) report.findings.push_back(finding);
      renumbered.push_back(entry->second);
    }
    for (auto [id, verdict] : outcome.leftovers) {
      if (verdict.finding) verdict.finding = renumbered.at(*verdict.finding);
      if (verdict.status == Status::spare) spares.push_back(state_->by_id.at(id));
      progress.settle(state_->by_id.at(id), std::move(verdict));
    }

    for (const std::string& error : outcome.errors) {
      if (std::ranges::count(report.errors, error) == 0) report.errors.push_back(error);
    }
    report.cut_short |= outcome.cut_short;
  }
  std::vector<Candidate> candidates = state_->candidates_of(outcomes, earlier);
  for (Candidate& candidate : candidates)
    candidate.is_reserve = !stronger.empty() && candidate.earlier == nullptr && !candidate.is_given();
  for (const StoredTest& stored_test : stronger) {
    if (std::optional<Candidate> candidate = state_->replay(stored_test))
      candidates.insert(candidates.begin(), *std::move(candidate));
  }
  state_->add_events(candidates, progress);
  report.verdicts = progress.verdicts();
  for (const std::size_t index : progress.contradicted())
    report.errors.push_back("a test meets " + report.requirements[index].id + ", against a proof");
  for (const std::size_t index : spares) report.verdicts[index] = {Status::spare};
  adopt_suite(state_->machine, state_->function_index, std::move(candidates), report);
  drop_spares(report);
}

std::vector<std::size_t> UnitAnalysis::unmet_by_callers() const {
  const Report& report = state_->report;
  const Unit& unit = report.unit;
  // Other files may call what a header defines, and a C++ class has callers in its harness.
  if (unit.is_called_through_adapters() || !unit.host.empty() || unit.file.extension() != ".c") return {};
  const auto is_direct = [&](const Evidence& evidence) {
    return evidence.given.empty() &&
           std::ranges::any_of(report.tests[evidence.test].plan.calls,
                               [&](const Call& call) { return unit.functions[call.function].is_static; });
  };
  std::vector<std::size_t> unmet;
  for (std::size_t index = 0; index < report.requirements.size(); ++index) {
    const Verdict& verdict = report.verdicts[index];
    if (unit.functions[report.requirements[index].function].is_static &&
        (verdict.status == Status::unknown || std::ranges::any_of(verdict.evidence, is_direct)))
      unmet.push_back(index);
  }
  std::ranges::sort(unmet, {},
                    [&](std::size_t index) { return std::pair(report.requirements[index].function, index); });
  return unmet;
}

std::map<std::size_t, std::set<Undefined>> UnitAnalysis::beyond_callers(
    std::span<const std::size_t> requirements, const Budget& budget) const {
  CallerProofs proofs(state_->program, budget);
  std::map<std::size_t, std::set<Undefined>> proved;
  for (const std::size_t index : requirements) {
    if (const auto assumed_absent = proofs.prove(state_->report.requirements[index]))
      proved[index] = *assumed_absent;
  }
  return proved;
}

}  // namespace logicov::solver
