// The commands about evidence: `report`, `review` and `self-test`.
#pragma once

#include "cli/command.h"

namespace logicov::cli {

Command add_report_command(CLI::App& app);
Command add_review_command(CLI::App& app);
Command add_self_test_command(CLI::App& app);

}  // namespace logicov::cli
