// `logicov copy`, which a suite's build runs to make the derived copy of a source.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace logicov::project {

struct CopyRequest {
  std::filesystem::path file;
  std::filesystem::path header;       ///< The one that is tested through `file`, if any.
  std::filesystem::path output;       ///< A file with `.d` after this name says what the copy depends on.
  std::vector<std::string> compiler;  ///< The cross-compiler with the flags that its headers depend on.
  std::vector<std::string> stubbed;

  bool reads_as_gcc = false;
  bool is_for_target = false;
  bool renews_statics = false;
  std::vector<std::string> flags;
};

void write_derived_copy(const CopyRequest& request);

}  // namespace logicov::project
