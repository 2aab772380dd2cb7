#pragma once

#include <string>
#include <vector>

#include "cli/command.h"

namespace logicov {

/// Runs the command line, less the program's name, and reports any error on standard error.
ExitStatus run_program(std::vector<std::string> arguments);

}  // namespace logicov
