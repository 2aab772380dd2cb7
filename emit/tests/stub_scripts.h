// The statements that tell stubs what to answer.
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

/// One result of `stub`.
tree::Expression stub_result(const PlanExpressions& expressions, FunctionId stub, const Value& result);

/// The list in braces of what `scanf` assigns on each call. Empty if it never does.
std::string scanned_values(const PlanExpressions& expressions, const Script& script);

}  // namespace logicov::emit
