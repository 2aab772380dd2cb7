#pragma once

#include "cli/command.h"

namespace logicov::cli {

/// `logicov mutate SUITE… -o DIR`
Command add_mutate_command(CLI::App& app);

}  // namespace logicov::cli
