// Makes sense of the flags of other compilers.
#pragma once

#include "frontend/driver/source.h"

namespace logicov::frontend {

/// Those that bear on what a source means.
std::vector<std::string> meaningful_flags(const std::vector<std::string>& words);

/// Whether `word` has the name of a GCC or a Clang.
bool is_compiler(const std::string& word);
bool is_gcc(const std::string& word);

/// Gives `source` the target of a build's command, and all its flags but those that are known to be harmless.
void take_command(const std::vector<std::string>& words, Source& source);

/// Moves the flags that choose another machine to `Source::target`, and adds those that make this one more
/// like it. Drops, with a note, the flags that we cannot follow, and rules out the proofs that they could
/// affect. Throws `InputError` for a target that we cannot stand in for.
void settle_flags(Source& source);

/// Makes the source's toolchain the compiler that `words` call, if that is a GCC for another machine and is
/// installed.
void take_toolchain(const std::vector<std::string>& words, Source& source);

}  // namespace logicov::frontend
