#pragma once

#include <string>
#include <vector>

#include "cli/command.h"

namespace logicov::cli {

/// Runs the command line, less the program's name, and reports any error on standard error.
project::ExitStatus run_program(std::vector<std::string> arguments);

}  // namespace logicov::cli
