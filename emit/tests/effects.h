// The list of effects that a test asserts, and the code with which its stubs log theirs.
#pragma once

#include "emit/tests/plan_expressions.h"
#include "emit/tests/tree/test_case.h"

#include <string>

namespace logicov::emit {

/// Those that the test asserts, if it does.
const std::optional<EffectLog>& effects_of(const PlanExpressions& expressions);

tree::ExpectedEffects expected_effects(const PlanExpressions& expressions, const EffectLog& log);

/// A lambda that gives the operands of a call of `stub`. Empty if those are only its integers.
std::string operand_reader(const Names& names, FunctionId stub);

/// The statements with which the definition of a variadic stub hands its arguments to `member`.
std::string variable_argument_code(const Unit& unit, FunctionId stub, const std::string& member);

}  // namespace logicov::emit
