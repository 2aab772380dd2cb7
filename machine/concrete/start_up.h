#pragma once

#include "machine/ir/program.h"

namespace logicov::machine {

/// Runs the program's initialisers, and makes what they leave the initial values of its statics. The memory
/// that they allocate becomes static too. A global whose initialiser cannot be run gets no value.
void start_up(Program& program);

}  // namespace logicov::machine
