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
std::vector<std::string> added_flags(const LinkedFile& file);

/// Those of a part's own `flags` that the tests compile it with.
std::vector<std::string> own_flags(const Unit& unit, const std::vector<std::string>& flags);

/// A file of a test program that compiles one of the user's sources apart from the tests.
struct SuitePart {
  std::string name;
  std::size_t number = 0;  ///< Zero for the unit, and then counting its linked files.
  LinkedFile source;
  /// The tests define some of its functions again. Of two definitions, the linker takes the first.
  bool is_overridden = false;
};

/// In the order of linking. The tests come after all that are not overridden.
std::vector<SuitePart> separate_parts(const std::string& stem, const Unit& unit);

/// What goes to the compiler for `part` after its own flags.
std::vector<std::string> added_flags(const SuitePart& part);
std::vector<std::string> link_flags(const Unit& unit, std::span<const SuitePart> parts);

/// What the name of the file that builds one program ends with, after its stem.
inline constexpr const char* kProgramBuildSuffix = "_unit.cmake";

/// The text of that file. It has placeholders for paths; see `relative_paths.h`.
std::string build_text(const TestProgram& program, Framework framework);

/// The CMakeLists.txt, which includes each such file in its folder. It finds them by a pattern, so that it
/// stays the same when suites are added or removed.
std::string build_file(Framework framework);

}  // namespace logicov::emit
