#pragma once

#include "cli/command.h"

namespace logicov::cli {

/// `logicov graph FILE`
Command add_graph_command(CLI::App& app);

}  // namespace logicov::cli
