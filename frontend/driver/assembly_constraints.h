// Clang refuses a constant that is out of range for its constraint even in a branch that is never taken,
// where GCC accepts it. No code is generated from assembly, so any constant will do.
#pragma once

#include <functional>

namespace clang {
class Preprocessor;
class Token;
}  // namespace clang

namespace logicov::frontend {

/// From now on, constraints such as "I" are read as "i". A preprocessor has only one watcher of its tokens,
/// so `watch` gets each token too, if it is given.
void relax_constant_constraints(clang::Preprocessor& preprocessor,
                                std::function<void(const clang::Token&)> watch = nullptr);

}  // namespace logicov::frontend
