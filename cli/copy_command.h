#pragma once

#include "cli/command.h"

namespace logicov::cli {

Command add_copy_command(CLI::App& app);

}  // namespace logicov::cli
