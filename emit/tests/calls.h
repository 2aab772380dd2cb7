// The calls of a plan as expressions and statements. Each function takes the position of a call in the plan.
#pragma once

#include "emit/tests/plan_expressions.h"

namespace logicov::emit {

tree::Expression call_expression(const PlanExpressions& expressions, std::size_t index);

/// The call where its result is not used, with a cast to `void` if compilers need one.
tree::Expression discarded_call(const PlanExpressions& expressions, std::size_t index);

/// Keeps the result in its variable.
tree::Declaration result_declaration(const PlanExpressions& expressions, std::size_t index);

/// Declares the arguments that cannot be temporaries.
tree::Block argument_declarations(const PlanExpressions& expressions, std::size_t index);

/// Those declarations, and then a repeated call all but the last time.
tree::Block statements_before_call(const PlanExpressions& expressions, std::size_t index);

}  // namespace logicov::emit
