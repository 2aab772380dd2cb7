// What builds tests in plain C with a unit's own cross-compiler, and runs them under an emulator:
// `toolchain.cmake`, the start-up code and the linker script.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "model/target.h"

namespace logicov::emit {

inline constexpr const char* kToolchainName = "toolchain.cmake";

/// By name. Empty unless the target's compiler is known.
std::map<std::string, std::string> toolchain_files(const Target& target);

/// The command that runs the program after it. Empty if no emulator is known.
std::vector<std::string> emulator_for(const Target& target);

/// Those flags of the target's compiler that choose the processor and the optimisation.
std::vector<std::string> code_flags_of(const Target& target);

}  // namespace logicov::emit
