#pragma once

#include <filesystem>

namespace logicov::inline model {

/// Whether `path` is `folder` or lies below it. Only the names count: no link is followed.
inline bool is_within(const std::filesystem::path& folder, const std::filesystem::path& path) {
  const std::filesystem::path relative =
      path.lexically_normal().lexically_relative(folder.lexically_normal());
  return !relative.empty() && *relative.begin() != "..";
}

}  // namespace logicov::inline model
