// The unit's records and enumerations, declared again for its tests with the same layout. A C header may not
// be valid C++, and many types are in no header at all.
#pragma once

#include <string>

#include "emit/tests/names.h"

namespace logicov::emit {

std::string type_declarations(const Names& names);

/// Directives that free the unit's upper-case names from the macros of the test program's headers.
std::string macros_to_remove(const Names& names);

}  // namespace logicov::emit
