#pragma once

#include "machine/ir/linkage.h"

namespace llvm {
class Function;
}

namespace logicov::machine {

/// Gives the routine of a normalised function its code.
void translate_routine(Program& program, Linkage& linkage, llvm::Function& function);

}  // namespace logicov::machine
