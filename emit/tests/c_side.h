// The header through which tests in plain C see their unit: its types, functions and globals, its stubs, and
// the names of its registers. `support/c/logicov.h` has the macros that use these.
#pragma once

#include <string>

#include "emit/tests/names.h"
#include "emit/tests/style.h"
#include "model/report.h"

namespace logicov::emit {

/// `names` must be for C.
std::string c_side(const Report& report, const Names& names, Framework framework);

}  // namespace logicov::emit
