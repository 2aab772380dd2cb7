// The assertions that a test makes of the promises in the user's contracts.
#pragma once

#include "emit/tests/plan_expressions.h"
#include "emit/tests/tree/test_case.h"

#include <vector>

namespace logicov::emit {

/// One for each promise about the call at `index` that a test can write.
tree::Block promise_assertions(const PlanExpressions& expressions, std::size_t index);

}  // namespace logicov::emit
