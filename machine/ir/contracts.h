// Lets the executors evaluate a contract from the registers of a call.
#pragma once

#include "machine/ir/program.h"

namespace llvm {
class Module;
}

namespace logicov::machine {

/// For each contract and each function that it is about, adds a function that takes that one's arguments and
/// then its result. Throws `InputError` where the calling convention does not allow that.
void add_contract_callers(const Unit& unit, llvm::Module& module);

/// Gives the routines their `contracts`.
void bind_contracts(Program& program);

}  // namespace logicov::machine
