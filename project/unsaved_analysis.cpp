#include "project/unsaved_analysis.h"

#include "emit/report/json.h"
#include "emit/report/whole.h"
#include "logic/promises.h"
#include "project/other_builds.h"
#include "project/statements.h"
#include "solver/unit_analysis.h"

namespace logicov::project {

logic::Criteria unsaved_criteria() {
  return logic::with_companions(std::vector<std::string>{"mcdc"});
}

nlohmann::ordered_json analyse_unsaved(frontend::Source source, const AnalysisOptions& analysis,
                                       Depth depth) {
  const solver::Budget::Clock::time_point start = solver::Budget::Clock::now();
  const logic::Criteria criteria = unsaved_criteria();
  const auto derive = [&](Unit& unit) {
    std::vector<Requirement> requirements = logic::derive(unit, criteria);
    std::ranges::move(logic::broken_promises(unit, {}), std::back_inserter(requirements));
    return requirements;
  };
  frontend::Compiled compiled = compile_as_built(source);
  Report report{.unit = std::move(compiled.unit)};
  report.requirements = derive(report.unit);

  solver::SolveOptions options{.budget = analysis.budget(solver::Budget::Clock::now() - start)};
  if (depth == Depth::proofs) {
    constexpr int kParts = 10;
    options = {
        .budget = analysis.budget({}).first_part(1, kParts), .only_proves = true, .looks_for_faults = false};
    options.budget.least = {};
  }
  if (!report.requirements.empty()) solver::solve(report, *compiled.module, options);
  OtherBuilds{source, derive, [&] { return analysis.budget({}).first_part(1, 4); }}.check(report);
  settle_promises(report);
  source.prepared = compiled.prepared;
  flow_of_tests(report, source, {}).record_in(report);

  emit::ReportHead heading;
  for (const logic::Criterion* criterion : criteria) heading.criteria.emplace_back(criterion->name);
  const emit::UnitResult result{.report = emit::unit_json(report, {})};
  return emit::whole_report(heading, {&result, 1});
}

}  // namespace logicov::project
