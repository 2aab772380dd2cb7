// The headers through which a test can see a C++ source without including it.
#pragma once

#include "frontend/driver/parse.h"

namespace logicov::frontend {

/// What the main file includes before its first declaration. Nothing if it defines a macro before one of
/// them, since the header might then mean something else to a test.
std::vector<Inclusion> opening_inclusions(const Parsed& parsed, std::size_t own_size);

}  // namespace logicov::frontend
