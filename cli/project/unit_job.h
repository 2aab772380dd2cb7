// The work on one unit, from its source to all that is written for it.
#pragma once

#include "cli/output_folder.h"
#include "cli/progress_line.h"
#include "cli/project/git_changes.h"
#include "cli/project/planning.h"
#include "emit/report/unit_result.h"

namespace logicov {

/// What the units of a run have in common.
struct RunSetting {
  const Pipeline& pipeline;
  const Crew& crew;
  const Cache& cache;
  const OutputFolder& folder;
  ProgressLine& progress;
  std::vector<Exclusion> exclusions;  ///< Those that stand in no source.
  std::optional<GitChanges> changes;
  bool has_several = false;
};

/// The result of an earlier run, if nothing that goes into it has changed.
std::optional<UnitResult> recall_unit(const PlannedUnit& unit, const RunSetting& setting);

/// Throws `InputError`, before any time goes into the search, if the unit does not compile or its files would
/// overwrite the user's.
UnitResult work_on(const PlannedUnit& unit, const RunSetting& setting);

}  // namespace logicov
