// Changes to what the hardware does in a plan.
#pragma once

#include <span>

#include "machine/concrete/run.h"
#include "model/random.h"
#include "solver/search/function_index.h"

namespace logicov::solver {

/// For a pointer to registers where the code names no address for them. Many devices have theirs from here
/// on.
Value any_fixed_address(const Target& target, Random& random);

/// Gives a run that has met its step limit a way out: it leaves an endless loop, or a register that it has
/// been polling changes. Returns false if the run did neither.
bool end_wait(const FunctionIndex& function_index, Plan& plan, const machine::Run& run, Random& random);

}  // namespace logicov::solver
