// Reads a unit's flags from a build's `compile_commands.json`.
#pragma once

#include <filesystem>

#include <map>
#include "frontend/driver/source.h"

namespace logicov::frontend {

/// Of several commands for one file, the first counts. The others become its `other_configurations`.
class BuildDatabase {
 public:
  /// `build` is the file or its folder. Throws `InputError` if it cannot be read.
  explicit BuildDatabase(const std::filesystem::path& build);

  /// Canonical, and in ascending order.
  [[nodiscard]] std::vector<std::filesystem::path> files() const;
  [[nodiscard]] bool has(const std::filesystem::path& file) const;

  /// `file` with the directory and the flags that it is built with. Throws `InputError` if it has no command.
  [[nodiscard]] Source source_of(const std::filesystem::path& file) const;

 private:
  std::filesystem::path path_;
  std::multimap<std::filesystem::path, std::pair<std::filesystem::path, std::vector<std::string>>> commands_;
};

}  // namespace logicov::frontend
