#pragma once

#include "machine/ir/program.h"

namespace llvm {
class Module;
}

namespace logicov::machine {

/// Links the library models into `module`, which it changes, and translates the whole.
/// A construct that the executors lack becomes an `unsupported` instruction. `unit` must outlive the result.
Program lower(const Unit& unit, llvm::Module& module);

}  // namespace logicov::machine
