// Refuses the user's assumptions where tests could not honour them.
#pragma once

#include "machine/ir/program.h"

namespace logicov::solver {

/// Throws `InputError` if the assumptions about a function call a stub, or if no call can meet them.
void check_assumptions(const machine::Program& program);

}  // namespace logicov::solver
