// Users' files as bytes.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace logicov::inline model {

/// Throws `InputError`.
std::string contents_of(const std::filesystem::path& file);

constexpr std::string_view without_byte_order_mark(std::string_view text) {
  constexpr std::string_view kMark = "\xEF\xBB\xBF";
  return text.substr(text.starts_with(kMark) ? kMark.size() : 0);
}

}  // namespace logicov::inline model
