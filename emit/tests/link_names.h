// The symbols by which a test program reaches a unit's functions and globals.
#pragma once

#include <string>

#include "model/unit.h"

namespace logicov::emit {

/// Whether the function needs another symbol, since its own would replace the test program's `main` or a
/// function of the C library.
bool is_renamed(const Function& function);

/// Whether tests can set the global, and so must restore it.
bool is_state(const Global& global);

std::string link_name(const Function& function);
std::string link_name(const Global& global);

}  // namespace logicov::emit
