// A source's flags and paths as arguments of a CMake command. They have marks for paths; see
// `relative_paths.h`.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "model/unit.h"

namespace logicov::emit {

/// A path in the user's tree is written relative to the tests; one elsewhere on the machine is not.
std::string path_argument(const Unit& unit, const std::filesystem::path& directory,
                          const std::filesystem::path& path);
/// Each in quotes, with spaces between them.
std::string cmake_words(const std::vector<std::string>& words);

/// Each is quoted. Relative paths in `flags` start from `directory`.
std::vector<std::string> flag_arguments(const Unit& unit, const std::filesystem::path& directory,
                                        const std::vector<std::string>& flags);

}  // namespace logicov::emit
