// Unoptimised C++ spends most of its time in calls of one-line functions. This puts them in line.
#pragma once

#include "model/unit.h"

namespace llvm {
class Module;
}

namespace logicov::machine {

/// Normalises each function of the module, those that it calls first. Subjects and adapters keep their calls.
void normalise_with_inlining(const Unit& unit, llvm::Module& module);

}  // namespace logicov::machine
