// Makes sense of the flags of other compilers.
#pragma once

#include "frontend/compile.h"

namespace logicov {

/// Those that bear on what a source means.
std::vector<std::string> meaningful_flags(const std::vector<std::string>& words);

/// Gives `source` the meaningful flags and the target of a build's command, and a note on those that are
/// dropped.
void take_command(const std::vector<std::string>& words, Source& source);

/// Moves the flags that choose another machine to `Source::target`, and adds those that make this one more
/// like it. Drops, with a note, the code generation flags that Clang does not know. Throws `InputError` for a
/// target that we cannot stand in for.
void settle_flags(Source& source);

}  // namespace logicov
