// Decides which of a unit's undefined functions are the library's. A model applies only to those.
#pragma once

#include <string_view>

#include "model/unit.h"

namespace llvm {
class Module;
}

namespace logicov::machine {

/// Ends the name of a project's own function that would otherwise be taken for the library's.
inline constexpr std::string_view kOwnSuffix = ".own";

/// Gives that suffix to each function that shares only its name with a primitive or with one of `models`.
void set_own_functions_apart(const Unit& unit, llvm::Module& module, const llvm::Module& models);

}  // namespace logicov::machine
