// Has Clang check a file that we have written, without generating code.
#pragma once

#include <vector>

#include "frontend/driver/compile_errors.h"
#include "frontend/driver/source.h"

namespace logicov::frontend {

/// The bodies of the standard library's functions are skipped, which saves most of the time.
std::vector<CompileError> errors_in(const Source& source);

}  // namespace logicov::frontend
