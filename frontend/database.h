// Reads a unit's flags from a build's `compile_commands.json`.
#pragma once

#include <filesystem>

#include "frontend/compile.h"

namespace logicov {

/// `file` with the directory and the flags that it is built with in `build`. Only flags that bear on what
/// the source means are kept. Throws `InputError` if the database cannot be read or lacks the file.
Source source_in_build(const std::filesystem::path& build, const std::filesystem::path& file);

/// Those that bear on what a source means.
std::vector<std::string> meaningful_flags(const std::vector<std::string>& words);

}  // namespace logicov
