// Holds a report against what the real machine did.
#pragma once

#include <span>
#include <string>

#include "measure/native_suite.h"
#include "model/report.h"

namespace logicov::measure {

/// Drops each test that failed, makes each verdict `unknown` that the runs do not bear out, and records every
/// mismatch in the report's errors. There is a run and a name for each test.
void withdraw_false_claims(Report& report, std::span<const NativeRun> runs,
                           std::span<const std::string> names);

}  // namespace logicov::measure
