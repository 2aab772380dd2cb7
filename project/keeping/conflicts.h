// Files in which a merge has left its conflict markers.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace logicov::project {

/// The number of the line on which the first conflict starts.
std::optional<std::size_t> first_conflict_in(std::string_view text);

/// The text as each of the two branches has it, or just the text if it has no conflict.
std::vector<std::string> sides_of(const std::string& text);

}  // namespace logicov::project
