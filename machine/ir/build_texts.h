// Finds the static objects whose text a build chooses: paths, dates, and the compiler's names for functions.
#pragma once

#include "machine/ir/program.h"

namespace logicov::machine {

/// Sets `other_bytes` and `timestamp` of an object that has its initial value.
void mark_build_texts(const Unit& unit, Static& object);

}  // namespace logicov::machine
