// What the header of a suite must declare, whatever the language of its tests.
#pragma once

#include <string>
#include <vector>

#include "model/report.h"

namespace logicov::emit {

/// The functions that need a stub, and the callbacks that some test passes. Registers are not among them.
std::vector<FunctionId> stubs_of(const Report& report);

/// Those that get their initial values back between tests.
std::vector<GlobalId> restored_globals(const Report& report);

/// A name for each parameter, in the function's declaration or stub.
std::vector<std::string> argument_names(const Unit& unit, FunctionId function);

}  // namespace logicov::emit
