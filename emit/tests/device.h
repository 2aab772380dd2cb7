// What tests say about the hardware: the `device` whose members are the unit's registers, and their scripts.
#pragma once

#include "emit/tests/plan_expressions.h"
#include "emit/tests/tree/test_case.h"

namespace logicov::emit {

/// Defines `device`. Empty if the unit has no derived copy.
std::string device_definition(const Unit& unit);

/// The same for tests in C, whose macros look up the names of registers there.
std::string c_device_definition(const Unit& unit);

/// A function to call, and its arguments.
struct DeviceSetting {
  tree::Expression function;
  tree::Expression arguments;
};

/// The scripts of registers and assembly in the plan, and its interrupts.
std::vector<DeviceSetting> device_settings(const PlanExpressions& expressions);

tree::Expression register_expression(const Names& names, const Function& stub);

/// The values of registers are mostly sets of bits.
std::string register_literal(std::uint64_t bits);

}  // namespace logicov::emit
