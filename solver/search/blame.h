// Tells the faults that a real caller can meet from those that only an odd plan causes.
#pragma once

#include "machine/concrete/run.h"
#include "model/plan.h"

namespace logicov::solver {

/// Whether the plan is more to blame than the unit: it gives too little memory or a null object, or it shares
/// an object between owners or calls so that one of them frees what the other uses.
bool is_callers_fault(const Unit& unit, const Plan& plan, const machine::Fault& fault);

}  // namespace logicov::solver
