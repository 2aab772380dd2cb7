// What the tests of a unit see of it: declarations of its types, functions and globals, its stubs, and the
// code that resets them between tests. A C++ unit is included by its tests, and needs no declarations.
#pragma once

#include <string>

#include "emit/tests/names.h"
#include "emit/tests/printers/framework.h"
#include "model/report.h"

namespace logicov::emit {

/// That code in C++, in a namespace called `space`.
std::string test_side(const Report& report, const Names& names, const std::string& space,
                      Framework framework);

}  // namespace logicov::emit
