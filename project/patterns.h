// Shell patterns for files and for names. These throw `InputError` for one that is malformed.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace logicov::project {

bool matches_name(const std::vector<std::string>& patterns, const std::string& name);

/// A pattern that is not absolute may match any end of the path, and `*` matches `/` too. It must spell out
/// any folders above the current one, so that `src/*` does not match all of `~/src/project`.
bool matches_file(const std::vector<std::string>& patterns, const std::filesystem::path& file);

}  // namespace logicov::project
