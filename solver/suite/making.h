// Turns a plan into a test.
#pragma once

#include "machine/concrete/machine.h"
#include "solver/search/function_index.h"

namespace logicov::solver {

/// The test that runs `plan`, which must be clean, and asserts what it shows.
Test make_test(machine::Machine& machine, Plan plan);

/// The last change to the plan of a new test. If it prints, it gets a console. If it would assert nothing, it
/// asserts that the state within its reach stays as it was.
Plan with_more_in_view(machine::Machine& machine, const FunctionIndex& function_index, Plan plan);

}  // namespace logicov::solver
