// The work on one unit, from its source to all that is written for it.
#pragma once

#include "emit/report/unit_result.h"
#include "project/keeping/formatter.h"
#include "project/planning.h"
#include "project/progress_line.h"
#include "project/suite_folder.h"
#include "project/unit_changes.h"

namespace logicov::project {

/// What the units of a run have in common.
struct RunSetting {
  const Pipeline& pipeline;
  const WorkerPool& pool;
  const Cache& cache;
  const SuiteFolder& folder;
  ProgressLine& progress;
  std::vector<Exclusion> exclusions;  ///< Those that stand in no source.
  std::optional<UnitChanges> changes;
  std::optional<Formatter> formatter;  ///< Without one, the tests are left unformatted.
  bool has_several = false;
  bool shares_folder = false;  ///< The output has, or will have, more than one suite.
};

/// The result of an earlier run, if nothing that goes into it has changed.
std::optional<emit::UnitResult> recall_unit(const PlannedUnit& unit, const RunSetting& setting);

/// Throws `InputError`, before any time goes into the search, if the unit does not compile or its files would
/// overwrite the user's.
emit::UnitResult work_on(const PlannedUnit& unit, const RunSetting& setting);

}  // namespace logicov::project
