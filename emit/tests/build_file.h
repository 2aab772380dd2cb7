// The CMake project that builds generated tests from wherever the tree is moved to.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "emit/tests/style.h"
#include "model/unit.h"

namespace logicov::emit {

struct TestProgram {
  std::string stem;
  const Unit* unit = nullptr;
  bool has_mocks = false;
  bool has_prefix = false;  ///< CTest puts the stem before the names of its tests.
};

/// This goes before a unit's own flags, since a build type such as CMake's Release would switch `assert` off.
inline constexpr const char* kFirstFlag = "-UNDEBUG";

/// The flags that a unit is compiled with after its own, so that it does what the executor saw: every
/// library call is made, any object may be read as any type, and no multiplication is fused with an addition.
std::vector<std::string> added_flags(const Unit& unit);

/// Those of a part's own `flags` that the tests compile it with.
std::vector<std::string> own_flags(const Unit& unit, const std::vector<std::string>& flags);

/// The C files of a test program: the one for the unit, then one for each linked file.
std::vector<std::string> c_file_names(const std::string& stem, const Unit& unit);

/// What the name of the file that builds one program ends with, after its stem.
inline constexpr const char* kProgramBuildSuffix = "_unit.cmake";

/// The text of that file. It has placeholders for paths; see `relative_paths.h`.
std::string build_text(const TestProgram& program, Framework framework);

/// The CMakeLists.txt, which includes each such file in its folder. It finds them by a pattern, so that it
/// stays the same when suites are added or removed.
std::string build_file(Framework framework);

}  // namespace logicov::emit
