#include "project/defensive_code.h"

namespace logicov::project {

void mark_defensive_code(Report& report, const solver::UnitAnalysis& unit_analysis, const WorkerPool& pool,
                         const solver::Budget& budget) {
  const std::vector<std::size_t> unmet = unit_analysis.unmet_by_callers();

  const auto receive = [&](const JobResult& result) {
    if (result.kind != JobResult::Kind::done)
      return report.unit.notes.push_back(
          "it was not checked what the callers of static functions can pass: " + result.cause);
    for (const auto& [index, assumed_absent] :
         result.result.get<std::map<std::size_t, std::set<Undefined>>>())
      report.verdicts[index].beyond_callers = assumed_absent;
  };
  std::deque<Job> jobs{
      {[&](const JobContext&) { return unit_analysis.beyond_callers(unmet, budget); }, receive}};
  pool.run(jobs);
}

}  // namespace logicov::project
