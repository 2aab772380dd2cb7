#pragma once

#include "cli/command.h"

namespace logicov {

/// `logicov graph FILE`
Command add_graph_command(CLI::App& app);

}  // namespace logicov
