// The calls after a test's own, through which it sees the state of C++ objects.
#pragma once

#include "machine/concrete/machine.h"

#include <cstddef>

namespace logicov::solver {

/// Appends calls of the getters of the objects that the plan's last call makes or may change. Returns how
/// many.
std::size_t add_getters(machine::Machine& machine, Plan& plan);

/// After those `getters`, appends what else shows the call's work: the `const` methods with arguments whose
/// answers it changes, the elements of its objects, and the console's text. Returns how many.
std::size_t add_queries(machine::Machine& machine, Plan& plan, std::size_t getters);

}  // namespace logicov::solver
