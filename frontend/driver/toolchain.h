// Asks an installed cross-compiler for its header paths and its predefined macros.
#pragma once

#include <string>
#include <vector>

#include "frontend/driver/source.h"
#include "frontend/driver/target.h"

namespace logicov::frontend {

/// The compiler, which is the first of `words`, and those of its flags that its answer depends on. None of
/// those can make it run another program. Empty if the compiler is not installed.
std::vector<std::string> toolchain_command(const std::vector<std::string>& words);

/// With these flags, a source that `reads_as_gcc` sees the version and the optimisation of the GCC that
/// `words` call.
std::vector<std::string> identity_flags_of(const std::vector<std::string>& words);

/// Fills in the flags of the source's toolchain. `machine` is Clang's view of the same target. If the
/// compiler gives no answer, the source is left with no toolchain and gets a note.
void ask_toolchain(const MachineKind& machine, Source& source);

}  // namespace logicov::frontend
