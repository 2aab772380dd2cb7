#pragma once

#include "cli/command.h"

namespace logicov::cli {

/// `logicov measure TRACES -o DIR`
Command add_measure_command(CLI::App& app);

/// `logicov cc` and `logicov c++`. All of `words` are Clang's.
int stand_in_for_compiler(const std::vector<std::string>& words, bool is_cpp);

}  // namespace logicov::cli
