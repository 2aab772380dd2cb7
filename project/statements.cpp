#include "project/statements.h"

#include <nlohmann/json.hpp>

#include "logic/consequences.h"
#include "project/other_builds.h"
#include "project/store/plan_record.h"
#include "solver/unit_analysis.h"

namespace logicov::project {

namespace {

frontend::Compiled compile_flow(frontend::Source source) {
  source.readings.clear();
  source.probings = {Probing::flow};
  return frontend::compile(source);
}

FlowRuns flow_of_subjects(const Report& report, const Unit& unit, bool counts_whole_lines) {
  std::set<std::string> wanted;
  for (const Requirement& requirement : report.requirements)
    wanted.insert(report.unit.functions[requirement.function].name);
  const auto is_wanted = [&](FunctionId function) { return wanted.contains(unit.functions[function].name); };
  return {unit, {.wants_function = is_wanted}, counts_whole_lines};
}

/// The statements that the report's proofs do not show to be dead in `source`. Nothing if it cannot be read.
std::optional<std::set<std::pair<std::string, Location>>> live_statements_in(const frontend::Source& source,
                                                                             const Report& report) {
  try {
    const FlowRuns flow = flow_of_subjects(report, compile_flow(source).unit, report.counts_whole_lines);
    std::set<std::pair<std::string, Location>> live;
    for (const StatementRun& statement : flow.statements_by(report)) {
      if (statement.status != Status::infeasible) live.emplace(statement.function, statement.location);
    }
    return live;
  } catch (const std::runtime_error&) {
    return std::nullopt;
  }
}

}  // namespace

FlowRuns::FlowRuns(Unit unit, const logic::Derivation& derivation, bool counts_whole_lines)
    : flow_{.unit = std::move(unit)}, counts_whole_lines_(counts_whole_lines) {
  logic::Criteria criteria{&logic::counted_lines()};
  if (!counts_whole_lines) criteria.push_back(&logic::criterion_named("statement"));
  flow_.requirements = logic::derive(flow_.unit, criteria, derivation);
}

void FlowRuns::add(const Given& given) {
  for (const auto& [event, tests] : given) passed_.insert(event.probe);
}

void FlowRuns::add_tests_of(const Report& report, llvm::Module& module) {
  flow_.unit.abilities = report.unit.abilities;
  solver::UnitAnalysis unit_analysis(flow_, module);
  const PlanRecords from(report);
  const PlanRecords to(flow_);
  for (const Test& test : report.tests)
    passed_.merge(unit_analysis.probes_passed_by(to.plan_in(from.record_of(test.plan))));
}

void FlowRuns::record_in(Report& report) const {
  report.counts_whole_lines = counts_whole_lines_;
  for (const Requirement& requirement : flow_.requirements) {
    if (requirement.criterion == logic::counted_lines().name)
      report.lines.push_back({flow_.unit.functions[requirement.function].name, requirement.location,
                              passed_.contains(requirement.probe)});
  }
  report.statements = statements_by(report);
}

std::vector<StatementRun> FlowRuns::statements_by(const Report& report) const {
  const Unit& unit = flow_.unit;
  const logic::Consequences consequences(report);
  std::map<FunctionId, std::set<PointId>> dead_code;
  std::vector<StatementRun> statements;
  for (const Requirement& requirement : flow_.requirements) {
    const bool is_line = requirement.criterion == logic::counted_lines().name;

    const std::vector<Watch::Step>& steps = unit.watches[unit.probes[requirement.probe].watch].steps;
    if (is_line != counts_whole_lines_ || steps.empty() ||
        unit.points[steps.front().points.front()].kind != FlowPoint::Kind::statement)
      continue;
    const auto [dead, is_new] = dead_code.try_emplace(requirement.function);
    if (is_new) dead->second = consequences.dead_statements(unit, requirement.function);
    const std::set<PointId>& points = dead->second;
    const bool is_dead =
        std::ranges::all_of(steps.front().points, [&](PointId point) { return points.contains(point); });
    statements.push_back({unit.functions[requirement.function].name, requirement.location,
                          passed_.contains(requirement.probe) ? Status::covered
                          : is_dead                           ? Status::infeasible
                                                              : Status::unknown});
  }
  return statements;
}

FlowRuns flow_of_tests(const Report& report, frontend::Source source,
                       const std::function<Given(const Unit&)>& given_for) {
  const frontend::Compiled compiled = compile_flow(std::move(source));
  FlowRuns runs = flow_of_subjects(report, compiled.unit, given_for != nullptr);
  if (given_for) runs.add(given_for(runs.unit()));
  runs.add_tests_of(report, *compiled.module);
  return runs;
}

void check_dead_code_in_other_builds(Report& report, const frontend::Source& source) {
  const auto is_dead = [](const StatementRun& statement) { return statement.status == Status::infeasible; };
  if (std::ranges::none_of(report.statements, is_dead)) return;
  for (const OtherBuild& other : other_builds_of(source, report.unit)) {
    const auto live = live_statements_in(other.source, report);
    for (StatementRun& statement : report.statements) {
      if (is_dead(statement) && (!live || live->contains({statement.function, statement.location})))
        statement.status = Status::unknown;
    }
  }
}

}  // namespace logicov::project
