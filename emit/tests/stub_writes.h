// What a stub writes during its calls, for tests in C, which has no functions inside functions.
#pragma once

#include "emit/tests/plan_expressions.h"

namespace logicov::emit {

/// One `STUB_WRITES` or `STUB_SETS` for each place.
tree::Block stub_writes(const PlanExpressions& expressions, const Script& script);

}  // namespace logicov::emit
