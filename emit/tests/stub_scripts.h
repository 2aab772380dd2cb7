// The statements that tell stubs and mock objects what to answer.
#pragma once

#include <optional>
#include <vector>

#include "emit/tests/plan_expressions.h"
#include "emit/tests/printers/framework.h"

namespace logicov::emit {

/// Has no values if the stub only returns zero, as it does without a script.
tree::StubResults stub_results(const PlanExpressions& expressions, const Script& script);

/// Has no actions if the stub writes nothing.
tree::StubActions stub_actions(const PlanExpressions& expressions, const Script& script);

/// For the mock object that the call at `index` makes. Empty if it makes none, or the framework has no mocks.
tree::Block mock_expectations(const PlanExpressions& expressions, std::size_t index, Framework framework);

}  // namespace logicov::emit
