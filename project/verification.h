#pragma once

#include "frontend/compile.h"
#include "logic/criterion.h"
#include "model/report.h"

namespace logicov::project {

/// Builds and runs the suite of `report`, which was made from `source`, and withdraws what does not hold.
void verify(const frontend::Source& source, const logic::Criteria& criteria, const logic::GraphOptions& graph,
            Report& report);

}  // namespace logicov::project
