#pragma once

#include "cli/command.h"

namespace logicov::cli {

/// `logicov generate FILE… -o DIR`
Command add_generate_command(CLI::App& app);

/// `logicov lsp`, which reads the configuration as `generate` does.
Command add_lsp_command(CLI::App& app);

/// `logicov merge SHARD… -o DIR`
Command add_merge_command(CLI::App& app);

}  // namespace logicov::cli
