#pragma once

#include "machine/concrete/machine.h"

namespace logicov {

/// Appends calls of the getters of the objects that the plan's last call makes or may change, so that a test
/// asserts their state. Returns how many.
std::size_t add_checks(Machine& machine, Plan& plan);

}  // namespace logicov
