// Which source each suite in a folder is for. With it, a suite keeps its name when sources come and go.
//
// Each suite has a record of its own, so that two branches that change different suites merge cleanly.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "emit/tests/style.h"

namespace logicov::project {

/// The first release kept all records here, each with its part of `CMakeLists.txt`.
inline constexpr const char* kIndexName = ".logicov-tests/index.json";

std::string ledger_name(const std::string& stem);
std::string record_name(const std::string& stem);
std::string program_build_name(const std::string& stem);

struct SuiteRecord {
  std::string source;  ///< Relative to the folder.
  emit::Framework framework = emit::Framework::gtest;
  std::string tests;          ///< The checksum of its file of tests, unless the user has a share in that.
  std::string surroundings;   ///< See `UnitResult`.
  bool uses_project = false;  ///< Likewise.
  std::string indexed_build;  ///< Only of a record from the index.

  [[nodiscard]] std::string text() const;
};

/// Nothing if it is damaged. Throws `InputError`, which names `file`, if it is from a later release.
std::optional<SuiteRecord> read_suite_record(const std::string& file, const std::string& text);

/// By stem.
using SuiteRecords = std::map<std::string, SuiteRecord>;
SuiteRecords suite_records_in(const std::filesystem::path& folder);

/// The stem of each source's suite. A source that has none takes over that of a source that is gone, if it
/// has the same name or defines the functions that its tests call.
std::vector<std::string> stems_in(const std::filesystem::path& folder,
                                  std::span<const std::filesystem::path> sources);

}  // namespace logicov::project
