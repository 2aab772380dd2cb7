// The library models are compiled for this machine. This lets a unit for another one call them.
#pragma once

#include "model/unit.h"

namespace llvm {
class Module;
}

namespace logicov::machine {

/// Widens the arguments where the model then does what the target's library would, and makes any other call
/// of a model with other types an obstacle.
void adapt_calls(const Unit& unit, llvm::Module& module, const llvm::Module& models);

}  // namespace logicov::machine
