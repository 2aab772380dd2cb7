// Which source each suite in a folder is for. With it, a suite keeps its name when sources come and go.
#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace logicov {

inline constexpr const char* kIndexName = ".logicov-tests/index.json";

std::string tests_name(const std::string& stem);
std::string ledger_name(const std::string& stem);

class SuiteIndex {
 public:
  /// Throws `InputError` if the folder has one that cannot be read.
  explicit SuiteIndex(std::filesystem::path folder);

  [[nodiscard]] std::vector<std::string> stems_for(std::span<const std::filesystem::path> sources) const;

  /// Leaves only these suites in the build.
  void build_only(const std::vector<std::string>& stems);
  /// `build` is the suite's part of `CMakeLists.txt`.
  void enter(const std::string& stem, const std::filesystem::path& source, const std::string& build);
  [[nodiscard]] std::vector<std::string> builds() const;
  [[nodiscard]] std::string text() const;

 private:
  struct Entry {
    std::string source;
    std::string build;
  };

  std::filesystem::path folder_;
  std::map<std::string, Entry> suites_;
};

}  // namespace logicov
