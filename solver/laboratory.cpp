#include "solver/laboratory.h"

#include <unordered_map>
#include <utility>

#include <boost/pending/disjoint_sets.hpp>

#include "logic/meeting.h"
#include "solver/assumptions.h"
#include "solver/concrete/start_up.h"
#include "solver/goals/progress.h"
#include "solver/ir/calls.h"
#include "solver/ir/fingerprint.h"
#include "solver/ir/lower.h"
#include "solver/suite/arena.h"
#include "solver/suite/suite.h"

namespace logicov {
namespace {

/// More would gain little from each other, and could not be spread over workers.
constexpr std::size_t kMaxTeam = 32;
/// To start a team costs in proportion to the unit, so past this many, strangers share one.
constexpr std::size_t kUsualTeams = 48;

Program started(const Unit& unit, llvm::Module& module) {
  Program program = lower(unit, module);
  check_assumptions(program);
  start_up(program);
  return program;
}

}  // namespace

struct Laboratory::Bench {
  Report& report;
  Program program;
  std::optional<FunctionId> only_entry;
  Machine machine{program};
  Survey survey{machine, only_entry};
  Fingerprints fingerprints{program};
  std::map<FunctionId, std::string> known_fingerprints;
  std::map<FunctionId, std::vector<std::size_t>> by_function;
  std::unordered_map<std::string, std::size_t> by_id;

  /// Nothing unless its run is clean to the end.
  std::optional<Candidate> replay(const Exhibit& exhibit) {
    const Run& run = machine.run(exhibit.plan);
    if (run.fault || run.calls_made != exhibit.plan.calls.size()) return std::nullopt;
    Candidate candidate{exhibit.plan, survey.rank_of(exhibit.plan), run.events};
    if (exhibit.mutants.empty()) return candidate;
    Arena arena(machine, exhibit.plan);
    for (const std::string& id : exhibit.mutants) {
      if (!by_id.contains(id)) continue;
      const ProbeId probe = report.requirements[by_id.at(id)].probe;
      if (arena.reports(probe)) candidate.events.push_back(machine.event_at(probe));
    }
    return candidate;
  }
};

void solve(Report& report, llvm::Module& module, const SolveOptions& options) {
  const Laboratory laboratory(report, module, options.only_entry);
  search(laboratory.bench_->program, laboratory.bench_->survey, report, options);
  drop_spares(report);
}

Laboratory::Laboratory(Report& report, llvm::Module& module, std::optional<FunctionId> only_entry)
    : bench_(std::make_unique<Bench>(report, started(report.unit, module), only_entry)) {
  report.stubs = stubs_of(bench_->program);
  for (std::size_t index = 0; index < report.requirements.size(); ++index) {
    bench_->by_function[report.requirements[index].function].push_back(index);
    bench_->by_id[report.requirements[index].id] = index;
  }
}

Laboratory::~Laboratory() = default;

std::vector<FunctionId> Laboratory::targets() const {
  std::vector<FunctionId> functions;
  for (const auto& [function, requirements] : bench_->by_function) functions.push_back(function);
  return functions;
}

std::span<const std::size_t> Laboratory::requirements_of(FunctionId function) const {
  return bench_->by_function.at(function);
}

const std::string& Laboratory::fingerprint(FunctionId function) {
  std::string& known = bench_->known_fingerprints[function];
  if (known.empty()) known = bench_->fingerprints.of(function);
  return known;
}

std::vector<Team> Laboratory::teams_of(std::span<const FunctionId> functions) const {
  const Unit& unit = bench_->report.unit;
  boost::disjoint_sets_with_storage<> kin(unit.functions.size());
  for (const FunctionId id : unit.functions.ids()) {
    for (const FunctionId other : bench_->survey[id].reaches) kin.union_set(index_of(id), index_of(other));
    for (const FunctionId other : bench_->survey[id].related) kin.union_set(index_of(id), index_of(other));
  }
  std::map<std::size_t, std::vector<FunctionId>> families;
  for (const FunctionId function : functions) families[kin.find_set(index_of(function))].push_back(function);

  const std::size_t least = std::min(kMaxTeam, functions.size() / kUsualTeams);
  std::vector<Team> teams;
  for (const auto& [root, family] : families) {
    const bool joins = !teams.empty() && teams.back().functions.size() + family.size() <= least;
    const std::size_t first = teams.size() - (joins ? 1 : 0);
    const std::size_t count = (family.size() + kMaxTeam - 1) / kMaxTeam;
    teams.resize(first + count);
    for (std::size_t index = 0; index < family.size(); ++index) {
      Team& team = teams[first + index * count / family.size()];
      team.functions.push_back(family[index]);
      team.requirements += requirements_of(family[index]).size();
    }
  }
  std::ranges::sort(teams, {}, [](const Team& team) { return std::tie(team.requirements, team.functions); });
  return teams;
}

std::vector<Outcome> Laboratory::search(std::span<const FunctionId> functions, const SolveOptions& options) {
  std::set<std::size_t> wanted;
  for (const FunctionId function : functions)
    wanted.insert(requirements_of(function).begin(), requirements_of(function).end());
  Report part{.unit = bench_->report.unit, .given = bench_->report.given};
  for (const std::size_t index : wanted) part.requirements.push_back(bench_->report.requirements[index]);
  logicov::search(bench_->program, bench_->survey, part, options);
  return outcomes_of(part);
}

bool Laboratory::holds(const Outcome& outcome) {
  std::vector<Requirement> met;
  for (const std::size_t index : requirements_of(outcome.function)) {
    if (!outcome.leftovers.contains(bench_->report.requirements[index].id))
      met.push_back(bench_->report.requirements[index]);
  }
  std::map<ProbeId, std::set<Row>> rows;
  for (const Exhibit& exhibit : outcome.exhibits) {
    const std::optional<Candidate> candidate = bench_->replay(exhibit);
    if (!candidate) return false;
    for (const EventId id : candidate->events)
      rows[bench_->machine.events()[id].probe].insert(bench_->machine.events()[id].row);
  }
  const auto is_shown = [&](const Requirement& one) {
    return is_met(one, std::vector(rows[one.probe].begin(), rows[one.probe].end()));
  };
  const auto recurs = [&](const Finding& finding) {
    const std::optional<Trouble> trouble = trouble_with(finding.plan);
    return trouble && trouble->what == finding.what && trouble->line == finding.line;
  };
  return std::ranges::all_of(met, is_shown) && std::ranges::all_of(outcome.findings, recurs);
}

Outcome Laboratory::lost(FunctionId function, const std::string& reason) const {
  Outcome outcome{function};
  for (const std::size_t index : requirements_of(function)) {
    const Requirement& requirement = bench_->report.requirements[index];
    outcome.leftovers[requirement.id].reason = requirement.is_fallback ? kSpare : reason;
  }
  return outcome;
}

std::optional<Trouble> Laboratory::trouble_with(const Plan& plan) {
  const Run& run = bench_->machine.run(plan);
  if (run.fault)
    return Trouble{std::string(run.fault->what), run.fault->line, run.fault->is_undefined_behaviour()};
  if (run.calls_made != plan.calls.size()) return Trouble{"one of its calls does not return", 0, true};
  return std::nullopt;
}

std::optional<Expectations> Laboratory::observe(const Plan& plan) {
  if (trouble_with(plan)) return std::nullopt;
  return bench_->machine.run(plan, {.observes = true}).expected;
}

std::optional<Expectations> Laboratory::expectations_of(const Plan& plan) {
  if (trouble_with(plan)) return std::nullopt;
  return Arena(bench_->machine, plan).test().expected;
}

std::set<ProbeId> Laboratory::probes_passed_by(const Plan& plan) {
  std::set<ProbeId> probes;
  for (const EventId event : bench_->machine.run(plan).events)
    probes.insert(bench_->machine.events()[event].probe);
  return probes;
}

void Laboratory::assemble(std::span<const Outcome> outcomes, std::span<const Exhibit> earlier) {
  Report& report = bench_->report;
  Progress progress(report.unit, report.requirements);
  std::vector<Candidate> candidates;
  std::map<Plan, Exhibit> fresh;
  std::map<std::tuple<FunctionId, std::uint32_t, std::string>, std::size_t> findings;
  std::vector<std::size_t> spares;
  for (const Outcome& outcome : outcomes) {
    std::vector<std::size_t> renumbered;
    for (const Finding& finding : outcome.findings) {
      const auto [entry, is_new] =
          findings.try_emplace({finding.function, finding.line, finding.what}, findings.size());
      if (is_new) report.findings.push_back(finding);
      renumbered.push_back(entry->second);
    }
    for (auto [id, verdict] : outcome.leftovers) {
      if (verdict.finding) verdict.finding = renumbered.at(*verdict.finding);
      if (verdict.reason == kSpare) spares.push_back(bench_->by_id.at(id));
      progress.settle(bench_->by_id.at(id), std::move(verdict));
    }
    for (const Exhibit& exhibit : outcome.exhibits) fresh.try_emplace(exhibit.plan, exhibit);
    for (const std::string& error : outcome.errors) {
      if (std::ranges::count(report.errors, error) == 0) report.errors.push_back(error);
    }
    report.cut_short |= outcome.cut_short;
  }
  for (const Exhibit& exhibit : earlier)
    candidates.emplace_back(bench_->replay(exhibit).value()).earlier = &exhibit;
  for (const auto& [plan, exhibit] : fresh) candidates.push_back(bench_->replay(exhibit).value());
  if (!report.given.empty()) candidates.push_back(candidate_for(bench_->machine, report.given));

  std::set<EventId> events;
  for (const Candidate& candidate : candidates)
    events.insert(candidate.events.begin(), candidate.events.end());
  for (const EventId event : events) progress.add(bench_->machine.events()[event]);
  report.verdicts = progress.verdicts();
  for (const std::size_t index : progress.contradicted())
    report.errors.push_back("a test meets " + report.requirements[index].id + ", against a proof");
  for (const std::size_t index : spares) report.verdicts[index] = {.reason = std::string(kSpare)};
  adopt_suite(bench_->machine, bench_->survey, std::move(candidates), report);
  drop_spares(report);
}

}  // namespace logicov
