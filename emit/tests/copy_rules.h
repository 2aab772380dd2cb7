// The rules by which a suite's build has logicov make the derived copies of a unit.
#pragma once

#include <string>

#include "emit/tests/printers/framework.h"
#include "model/unit.h"

namespace logicov::emit {

/// In the build folder. `part` is zero for the unit itself, and then counts its linked C files.
std::string copy_name(const std::string& stem, std::size_t part);

/// `includers` are the sources that include each part's copy. The text has marks for paths; see
/// `relative_paths.h`.
std::string copy_rules(const Unit& unit, const std::string& stem, const std::vector<std::string>& includers,
                       Language language);

/// A file in the output folder that is never committed. It lets the build find a logicov that is not on the
/// `PATH`.
inline constexpr const char* kProgramHintName = ".logicov-local/program.cmake";
std::string program_hint(const std::string& program);

}  // namespace logicov::emit
