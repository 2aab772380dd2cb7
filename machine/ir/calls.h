// The program's call graph.
#pragma once

#include <vector>

#include "machine/ir/program.h"

namespace logicov::machine {

/// Fills in each routine's `callees`, `is_pure` and `preserves_memory`. A call through a pointer may reach
/// any routine whose address is taken.
void analyse_calls(Program& program);

/// `start` and all that it may call, nearest first.
std::vector<RoutineId> reachable_from(const Program& program, RoutineId start);

/// The functions that a test program must define, because neither the unit nor the library does.
std::vector<FunctionId> stubs_of(const Program& program);

}  // namespace logicov::machine
