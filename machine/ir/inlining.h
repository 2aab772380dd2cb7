// Unoptimised C++ spends most of its time in calls of one-line functions. This puts them in line.
#pragma once

#include "model/unit.h"

namespace llvm {
class Module;
}

namespace logicov::machine {

/// A failed assertion of libstdc++ becomes a call of this name, followed by that of the function that has it.
inline constexpr std::string_view kFailedAssertionCall = "__logicov_failed_assertion.";

/// Normalises each function of the module, those that it calls first. Subjects and adapters keep their calls.
void normalise_with_inlining(const Unit& unit, llvm::Module& module);

}  // namespace logicov::machine
