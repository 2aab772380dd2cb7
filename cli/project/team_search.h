// Gets an outcome for each function of a unit: from the cache, or from a worker that searches its team.
#pragma once

#include "cli/project/cache.h"
#include "cli/project/crew.h"
#include "emit/store/outcome_record.h"
#include "solver/laboratory.h"

namespace logicov {

struct SearchSetting {
  const Crew& crew;
  const Cache& cache;
  SolveOptions options;  ///< Its budget is for the whole unit.
  double seconds = 0;    ///< That budget, as the user gave it.
};

struct Searched {
  std::vector<Outcome> outcomes;
  bool is_complete = true;  ///< No worker was lost or interrupted.
};

Searched search_in_teams(const Report& report, Laboratory& laboratory, const PlanRecords& plans,
                         const SearchSetting& setting);

}  // namespace logicov
