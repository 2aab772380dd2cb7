// The files of a generated test project, other than the tests and the CMake files.
//
// Each switches clang-format off, since the order of its includes matters and it is made anew on every run.
#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "emit/tests/style.h"
#include "model/report.h"

namespace logicov::emit {

/// By name.
using Files = std::map<std::string, std::string>;

/// For each source, what the names of its generated files start with. A source keeps its entry in
/// `stems`, unless that is empty.
std::vector<std::string> stems_of(std::span<const std::filesystem::path> sources,
                                  std::vector<std::string> stems = {});

/// The files through which a unit's tests reach it. They have placeholders for paths; see `relative_paths.h`.
Files bridge_files(const Report& report, const std::string& stem, Framework framework);

inline constexpr const char* kSupportHeaderName = "logicov.h";
inline constexpr const char* kBuildName = "CMakeLists.txt";
/// Those that are the same for every unit.
Files common_files(Framework framework);

/// The file that holds a unit's tests.
std::string tests_name(const std::string& stem, Framework framework);

/// For a C++ unit: all that is compiled after its own text, for GoogleTest.
std::string text_after_unit(const Report& report, const std::string& stem);

}  // namespace logicov::emit
