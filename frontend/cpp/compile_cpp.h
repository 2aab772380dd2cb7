#pragma once

#include "frontend/driver/source.h"

namespace logicov::frontend {

/// Parses the source once to plan its harness, and again together with that.
Compiled compile_cpp(const Source& source);

}  // namespace logicov::frontend
