#pragma once

#include "cli/command.h"

namespace logicov::cli {

/// `logicov table EXPRESSION`
Command add_table_command(CLI::App& app);

/// `logicov criteria`
Command add_criteria_command(CLI::App& app);

}  // namespace logicov::cli
