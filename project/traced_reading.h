// Compiles a unit that comes from traces: as its build did, and if possible also as the solver needs it.
#pragma once

#include "project/reading.h"

namespace logicov::project {

/// The requirements are those of the code that was built. If the solver cannot have just that code, the
/// result has no module, and an obstacle instead.
ReadUnit read_traced_unit(const PlannedUnit& unit, const RunSetting& setting);

/// Gives each requirement its verdict from the user's tests alone.
void judge_by_given(Report& report, const Reason& obstacle);

}  // namespace logicov::project
