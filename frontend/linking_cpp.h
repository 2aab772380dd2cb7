// Links other files with a C++ unit, each compiled on its own as in the project's build.
#pragma once

#include "frontend/driver/source.h"

namespace logicov::frontend {

/// Compiles a C or C++ file without probes. Throws `InputError` as `compile` does.
LinkedModule read_linked_module(const Source& source);

/// The code of the files in `source.linked`.
LinkedCode linked_code_of(const Source& source);

/// Adds as much of `code` to `compiled` as that can reach. Throws `InputError` if two files define one
/// symbol.
void link_cpp(const Source& source, const LinkedCode& code, Compiled& compiled);

}  // namespace logicov::frontend
