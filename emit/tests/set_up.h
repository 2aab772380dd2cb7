// The statements of a test that come before its first call.
#pragma once

#include "emit/tests/plan_expressions.h"
#include "emit/tests/printers/framework.h"

namespace logicov::emit {

/// Declares and fills the objects, sets the globals, and scripts the stubs that are not mocked.
tree::Block set_up_of(const PlanExpressions& expressions, Framework framework);

}  // namespace logicov::emit
