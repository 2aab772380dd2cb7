// The switches of mutants make code several times slower, so only a run that needs them gets them.
#pragma once

#include <string_view>

namespace llvm {
class Module;
}

namespace logicov::machine {

inline constexpr std::string_view kTwinSuffix = ".twin";

/// Copies each function that has switches to one with that suffix, and takes them out of the original.
void make_twins(llvm::Module& module);

}  // namespace logicov::machine
