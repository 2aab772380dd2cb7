#pragma once

#include "machine/ir/program.h"

namespace llvm {
class Module;
}

namespace logicov::machine {

inline constexpr double kAmpleSeconds = 3600;

/// Links the library models into `module`, which it changes, and translates the whole.
/// A construct that the executors lack becomes an `unsupported` instruction. `unit` must outlive the result.
/// `seconds` are those that there are for all the work on the program. More of them buy quicker mutants.
Program lower(const Unit& unit, llvm::Module& module, double seconds = kAmpleSeconds);

}  // namespace logicov::machine
