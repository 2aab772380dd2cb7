// Puts real code in the place of a unit's stubs.
#pragma once

#include "frontend/compile.h"

namespace logicov::frontend {

/// Adds the code of `other`, its last linked file, to `compiled`. What `other` itself lacks joins the unit's
/// interface, so that tests stand in for it. Throws `InputError` if both define one name.
void link(Compiled& compiled, const Compiled& other);

/// Gives `unit` the stubs for the registers and the assembly of `other`.
void add_hardware_of(const Unit& other, Unit& unit);

/// A copy of `module` that can be linked into `host`.
std::unique_ptr<llvm::Module> copy_for(const llvm::Module& module, const llvm::Module& host);

std::string bitcode_of(const llvm::Module& module);

}  // namespace logicov::frontend
