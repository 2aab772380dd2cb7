// Compiles a unit of a run, and derives the requirements that the run is about.
#pragma once

#include "project/statements.h"
#include "project/unit_job.h"

namespace logicov::project {

struct ReadUnit {
  frontend::Source source;  ///< With only the assumptions, instances and linked files that fit it.
  Report report;
  std::shared_ptr<llvm::Module> module;
  Reason obstacle;                              ///< Why there is no module, if there is none.
  solver::Budget::Clock::duration preparing{};  ///< Time that the budget does not pay for.
  std::shared_ptr<const frontend::PreparedCpp> prepared;
  std::optional<FlowRuns> flow;  ///< If the unit comes from traces that show its lines.
};

/// Those of the run's criteria, and those for the promises of the contracts.
std::vector<Requirement> requirements_of(Unit& compiled, const PlannedUnit& unit, const Pipeline& pipeline);

ReadUnit read_unit(const PlannedUnit& unit, const RunSetting& setting);

}  // namespace logicov::project
