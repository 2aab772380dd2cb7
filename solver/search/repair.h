// Grows a plan on demand: where a run fails for want of an object, an element or an output that the
// test should have provided, the plan gets it.
#pragma once

#include "machine/concrete/machine.h"
#include "model/random.h"
#include "solver/search/function_index.h"

namespace logicov::solver {

/// Returns false if nothing in the plan is to blame for the fault of `run`. Only with a `function_index` does
/// it end waits.
bool repair(const machine::Program& program, Plan& plan, const machine::Run& run, Random& random,
            const FunctionIndex* function_index = nullptr);

/// Runs and repairs `plan` in turn, a few times at most, and gives its last run.
const machine::Run& run_repaired(machine::Machine& machine, Plan& plan, machine::RunOptions options,
                                 Random& random);

/// Lets `scanf` assign the next `count` values that its format asks for. Returns false if there are none.
bool add_scanned_values(const Unit& unit, Plan& plan, const machine::StubUse& use, std::size_t count);

/// The places that a stub can write through `parameter`.
std::vector<Place> outputs_of(const Unit& unit, FunctionId stub, std::size_t parameter);

/// Lets the stubs among `uses` assign to their output parameters of class type. Returns false if all do
/// already.
bool assign_outputs(const Unit& unit, Plan& plan, std::span<const machine::StubUse> uses);

}  // namespace logicov::solver
