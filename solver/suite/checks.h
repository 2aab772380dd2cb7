#pragma once

#include "machine/concrete/machine.h"

namespace logicov::solver {

/// Appends calls of the getters of the objects that the plan's last call makes or may change, so that a test
/// asserts their state. Returns how many.
std::size_t add_checks(machine::Machine& machine, Plan& plan);

}  // namespace logicov::solver
