// The options of the commands that write a folder with a report.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "model/report.h"

namespace logicov::project {

struct OutputOptions {
  std::string folder;
  unsigned workers = 1;
  std::size_t mebibytes = 2000;
  std::vector<std::string> fail_under;
  std::vector<std::string> exclusion_lists;
  std::vector<Exclusion> exclusions;  ///< Those of the configuration.
  std::string reviews;                ///< Their file, if it is not the usual one.
  std::vector<std::string> includes;
  std::vector<std::string> excludes;
  bool may_overwrite = false;
  bool lists_all = false;
  bool accepts = false;
  bool fails_on_change = false;
  bool requires_target = false;

  /// Whether the patterns let a file through.
  [[nodiscard]] bool selects(const std::filesystem::path& file) const;
};

}  // namespace logicov::project
