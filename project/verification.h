#pragma once

#include "frontend/compile.h"
#include "logic/criterion.h"
#include "model/report.h"

namespace logicov {

/// Builds and runs the suite of `report`, which was made from `source`, and withdraws what does not hold.
void verify(const Source& source, const Criteria& criteria, const GraphOptions& graph, Report& report);

}  // namespace logicov
