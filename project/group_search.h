// Gets an outcome for each function of a unit: from the cache, or from a worker that searches its group.
#pragma once

#include "project/cache.h"
#include "project/store/outcome_record.h"
#include "project/worker_pool.h"
#include "solver/unit_analysis.h"

namespace logicov::project {

struct SearchSetting {
  const WorkerPool& pool;
  const Cache& cache;
  solver::SolveOptions options;  ///< Its budget is for the whole unit.
  double seconds = 0;            ///< That budget, as the user gave it.
  bool counts_work = false;
};

struct Searched {
  std::vector<Outcome> outcomes;
  Statistics statistics;    ///< If the setting `counts_work`.
  bool is_complete = true;  ///< No worker was lost or interrupted.
};

Searched search_in_groups(const Report& report, solver::UnitAnalysis& unit_analysis, const PlanRecords& plans,
                          const SearchSetting& setting);

}  // namespace logicov::project
