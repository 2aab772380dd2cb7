#pragma once

#include "cli/command.h"

namespace logicov::cli {

Command add_exercise_command(CLI::App& app);
Command add_grade_command(CLI::App& app);
Command add_practice_command(CLI::App& app);

}  // namespace logicov::cli
