// The sample inputs that the search starts from.
#pragma once

#include <filesystem>
#include <set>
#include <span>
#include <string>
#include <vector>

namespace logicov::project {

/// The contents of the files in these folders and below them. A text is also given as it would be without
/// what an editor adds. Throws `InputError`.
std::vector<std::string> examples_in(std::span<const std::string> folders);

/// The string literals in the `headers` of `source`, and in those tests of its project that include a header
/// of its name.
std::vector<std::string> literals_near(const std::filesystem::path& source,
                                       const std::set<std::filesystem::path>& headers,
                                       std::span<const std::filesystem::path> project_files);

std::string digest_of_examples(std::span<const std::string> examples);

}  // namespace logicov::project
