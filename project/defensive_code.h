// Marks the requirements in static functions that no caller in the file can meet.
#pragma once

#include "model/report.h"
#include "project/worker_pool.h"
#include "solver/smt/budget.h"
#include "solver/unit_analysis.h"

namespace logicov::project {

/// `report` is that of `unit_analysis`, and has its verdicts.
void mark_defensive_code(Report& report, const solver::UnitAnalysis& unit_analysis, const WorkerPool& pool,
                         const solver::Budget& budget);

}  // namespace logicov::project
