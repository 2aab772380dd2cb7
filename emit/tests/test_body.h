// The calls of a test, and the assertions on what they return, write and call.
#pragma once

#include "emit/tests/plan_expressions.h"
#include "emit/tests/style.h"

namespace logicov::emit {

tree::Block body_of(const PlanExpressions& expressions, Style style);

}  // namespace logicov::emit
