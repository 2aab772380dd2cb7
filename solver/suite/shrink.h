// Makes a plan as small and its values as plain as they can be while it still does its job.
#pragma once

#include <functional>

#include "solver/budget.h"
#include "solver/concrete/machine.h"

namespace logicov {

/// Whether a plan, with this run, still does the job.
using Job = std::function<bool(const Plan&, const Run&)>;

/// `plan` must do `job`. So does the result.
Plan shrink(Machine& machine, Plan plan, const Job& job, const Budget& budget);

}  // namespace logicov
