// Makes a plan as small and its values as plain as they can be while it still does its acceptance.
#pragma once

#include <functional>

#include "machine/concrete/machine.h"
#include "solver/smt/budget.h"

namespace logicov::solver {

/// Whether a plan, with this run, still does the acceptance.
using Acceptance = std::function<bool(const Plan&, const machine::Run&)>;

/// `plan` must do `acceptance`. So does the result.
Plan shrink(machine::Machine& machine, Plan plan, const Acceptance& acceptance, const Budget& budget);

}  // namespace logicov::solver
