#include "project/statements.h"

#include "logic/consequences.h"
#include "project/store/plan_record.h"
#include "solver/unit_analysis.h"

namespace logicov::project {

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
  const Unit& unit = flow_.unit;
  const logic::Consequences consequences(report);
  std::map<FunctionId, std::set<PointId>> dead_code;
  report.counts_whole_lines = counts_whole_lines_;
  for (const Requirement& requirement : flow_.requirements) {
    const std::string& function = unit.functions[requirement.function].name;
    const bool has_run = passed_.contains(requirement.probe);
    const bool is_line = requirement.criterion == logic::counted_lines().name;
    if (is_line) report.lines.push_back({function, requirement.location, has_run});

    const std::vector<Watch::Step>& steps = unit.watches[unit.probes[requirement.probe].watch].steps;
    if (is_line != counts_whole_lines_ || steps.empty() ||
        unit.points[steps.front().points.front()].kind != FlowPoint::Kind::statement)
      continue;
    const auto [dead, is_new] = dead_code.try_emplace(requirement.function);
    if (is_new) dead->second = consequences.dead_statements(unit, requirement.function);
    const std::set<PointId>& points = dead->second;
    const bool is_dead =
        std::ranges::all_of(steps.front().points, [&](PointId point) { return points.contains(point); });
    report.statements.push_back({function, requirement.location,
                                 has_run   ? Status::covered
                                 : is_dead ? Status::infeasible
                                           : Status::unknown});
  }
}

FlowRuns flow_of_tests(const Report& report, frontend::Source source,
                       const std::function<Given(const Unit&)>& given_for) {
  source.readings.clear();
  source.probings = {Probing::flow};
  const frontend::Compiled compiled = frontend::compile(source);
  std::set<std::string> wanted;
  for (const Requirement& requirement : report.requirements)
    wanted.insert(report.unit.functions[requirement.function].name);
  const auto is_wanted = [&](FunctionId function) {
    return wanted.contains(compiled.unit.functions[function].name);
  };
  FlowRuns runs(compiled.unit, {.wants_function = is_wanted}, given_for != nullptr);
  if (given_for) runs.add(given_for(runs.unit()));
  runs.add_tests_of(report, *compiled.module);
  return runs;
}

}  // namespace logicov::project
