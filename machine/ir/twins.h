// The switches of mutants make code several times slower, so only a run that needs them gets them.
#pragma once

#include <cstddef>
#include <string_view>
#include "model/unit.h"

namespace llvm {
class Module;
}

namespace logicov::machine {

inline constexpr std::string_view kTwinSuffix = ".twin";

/// Copies each function that has switches to one with that suffix, and takes them out of the original. The
/// switches make a twin about ten times as slow, so a large function also gets twins that have only some.
/// After the suffix, the name of such a one has its first mutant. A twin of more than `max_split_size`
/// instructions would take too long to split.
void make_twins(const Unit& unit, llvm::Module& module, std::size_t max_split_size);

}  // namespace logicov::machine
