// The result of a whole unit in the cache. It holds while the unit, its options and its tests stay the same.
#pragma once

#include "project/keeping/suite_merger.h"
#include "project/unit_job.h"

namespace logicov::project {

/// The file of tests that the run builds on, and its ledger. They are empty if there are none.
EarlierTests earlier_tests(const PlannedUnit& unit, const Pipeline& pipeline);

void remember_unit(const PlannedUnit& unit, const RunSetting& setting, const EarlierTests& earlier,
                   const emit::UnitResult& result);

/// The result of an earlier run, if nothing that goes into it has changed.
std::optional<emit::UnitResult> recall_unit(const PlannedUnit& unit, const RunSetting& setting);

}  // namespace logicov::project
