// Builds the tree of each test in a report.
#pragma once

#include <vector>

#include "emit/tests/style.h"
#include "emit/tests/tree/test_case.h"
#include "model/report.h"

namespace logicov::emit {

/// In the order of the report. The framework matters only for whether interfaces get mocks or stubs.
std::vector<tree::TestCase> test_cases(const Report& report, Style style);

}  // namespace logicov::emit
