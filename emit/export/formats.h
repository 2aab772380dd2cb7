// A stored report in the formats of other programs.
#pragma once

#include <filesystem>

#include "emit/report/comparison.h"

namespace logicov::emit::stored {

/// `root` is the folder from which the report's paths start.
std::string as_lcov(const Json& report, const std::filesystem::path& root, bool has_mcdc);
std::string as_cobertura(const Json& report, const std::filesystem::path& root);
std::string as_sarif(const Json& report);
std::string as_matrix(const Json& report);
/// Short enough for a comment on a pull request. With `changes`, it lists those, and not all that is open.
std::string as_markdown(const Json& report, const std::optional<Comparison>& changes);

}  // namespace logicov::emit::stored
