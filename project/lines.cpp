#include "project/lines.h"

#include "project/store/plan_record.h"
#include "solver/unit_analysis.h"

namespace logicov::project {

std::vector<Requirement> line_requirements(Unit& unit, const logic::Derivation& derivation) {
  return logic::derive(unit, {&logic::counted_lines()}, derivation);
}

std::vector<LineRun> line_runs(const Report& lines, const std::set<ProbeId>& passed) {
  std::vector<LineRun> runs;
  for (const Requirement& line : lines.requirements)
    runs.push_back({lines.unit.functions[line.function].name, line.location, passed.contains(line.probe)});
  return runs;
}

std::vector<LineRun> lines_run_by_tests(const Report& report, frontend::Source source,
                                        const std::function<Given(const Unit&)>& given_for) {
  source.readings.clear();
  source.probings = {Probing::flow};
  frontend::Compiled compiled = frontend::compile(source);
  Report lines{.unit = std::move(compiled.unit)};
  lines.unit.abilities = report.unit.abilities;
  std::set<std::string> wanted;
  for (const Requirement& requirement : report.requirements)
    wanted.insert(report.unit.functions[requirement.function].name);
  lines.requirements = line_requirements(lines.unit, {.wants_function = [&](FunctionId function) {
                                           return wanted.contains(lines.unit.functions[function].name);
                                         }});

  std::set<ProbeId> passed;
  for (const auto& [event, tests] : given_for(lines.unit)) passed.insert(event.probe);
  solver::UnitAnalysis unit_analysis(lines, *compiled.module);
  const PlanRecords from(report);
  const PlanRecords to(lines);
  for (const Test& test : report.tests)
    passed.merge(unit_analysis.probes_passed_by(to.plan_in(from.record_of(test.plan))));
  return line_runs(lines, passed);
}

}  // namespace logicov::project
