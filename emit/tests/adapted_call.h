// Writes a call that has an adapter, by putting the plan's arguments into the adapter's pattern.
#pragma once

#include "emit/tests/plan_expressions.h"

namespace logicov::emit {

/// For the call at `index` in the plan. Of a constructor, it is only the arguments in their brackets.
tree::Expression adapted_call(const PlanExpressions& expressions, std::size_t index);

}  // namespace logicov::emit
