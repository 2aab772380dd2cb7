// Marks what a compiler or a build may choose inside a function: the order of operands, and `__LINE__`.
#pragma once

#include <vector>

#include "frontend/instrument/tree.h"

namespace logicov::frontend {

/// Adds the calls of `model/probe_calls.h` to those of `definitions` that are not a library's. It comes after
/// all other changes to the tree.
void mark_compiler_choices(Tree& tree, const std::vector<clang::FunctionDecl*>& definitions);

}  // namespace logicov::frontend
