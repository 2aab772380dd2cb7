// What a test tells GoogleMock of each mock that it makes.
#pragma once

#include "emit/tests/plan_expressions.h"
#include "emit/tests/style.h"

namespace logicov::emit {

/// Nothing unless the call at `index` makes a mock.
tree::Block mock_expectations(const PlanExpressions& expressions, std::size_t index, Framework framework);

}  // namespace logicov::emit
