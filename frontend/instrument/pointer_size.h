// Keeps the width of our pointers from showing in code for a target with narrower ones; see `target.h`.
#pragma once

#include "frontend/instrument/tree.h"

namespace logicov::frontend {

/// Gives a difference of pointers the target's type. Where the code asks for the size of a pointer, or for
/// its bits, it gets a call of `probe_calls::kUnlikeTarget`, past which no run goes and no proof sees.
void mind_pointer_size(Tree& tree, const std::vector<clang::FunctionDecl*>& definitions);

}  // namespace logicov::frontend
