// Turns the frontend's probes into code that a real machine can run.
#pragma once

#include <string>

#include "frontend/compile.h"

namespace logicov {

/// The module as bitcode whose probes call `runtime.c`. The module is changed.
std::string with_native_probes(const Compiled& compiled);

}  // namespace logicov
