#pragma once

#include <string>

#include "machine/ir/program.h"

namespace logicov::machine {

/// A routine as text, for debugging. Registers are `%N`, and constants stand for their registers.
std::string dump(const Program& program, const Routine& routine);

}  // namespace logicov::machine
