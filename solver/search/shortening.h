// Turns a plan whose run shows something new, but takes too many steps, into one that is likely to end
// sooner.
#pragma once

#include "machine/concrete/run.h"
#include "machine/ir/program.h"
#include "model/plan.h"
#include "model/random.h"

namespace logicov::solver {

/// Halves a count of repeats, the digits of a large number, or a long array. Returns false if `run` has used
/// none.
bool shorten(const machine::Program& program, Plan& plan, const machine::Run& run, Random& random);

}  // namespace logicov::solver
