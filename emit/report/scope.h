// What a stored report is about and how it was made, as sentences. Code stands between backticks.
#pragma once

#include <span>

#include "emit/report/stored.h"

namespace logicov::emit::stored {

/// As a shell would take them.
std::string command_line_of(const std::vector<std::string>& words);

std::string revision_of(const Json& report);

/// Whether the tests of `units` were built and run, where and how.
std::vector<std::string> test_runs_of(const Json& report, std::span<const Unit> units);

/// All that no figure counts, in `units` and, if they are `all_units`, in the other files of the run.
std::vector<std::string> omissions_of(const Json& report, std::span<const Unit> units, bool all_units);

/// A sentence for each of `units` in which the preprocessor skipped lines.
std::vector<std::string> skipped_lines_of(std::span<const Unit> units);

/// The machine that the unit was read for, and the compiler whose view of it that was.
std::string target_of(const Unit& unit);

}  // namespace logicov::emit::stored
