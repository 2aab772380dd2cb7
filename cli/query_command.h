#pragma once

#include "cli/command.h"

namespace logicov::cli {

/// `logicov query FILE[:LINE]`
Command add_query_command(CLI::App& app);

}  // namespace logicov::cli
