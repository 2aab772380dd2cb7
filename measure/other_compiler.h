// `logicov cc gcc ...`: has a GCC build the user's C sources, from derived copies that have probes.
#pragma once

#include "frontend/driver/compiler_call.h"
#include "measure/compiler.h"

namespace logicov::measure {

/// `call` has the words after the compiler's name. Gives the compiler's exit status. Throws `InputError` for
/// a source or a criterion that only Clang can be given probes for.
int run_other_compiler(const std::string& compiler, const frontend::CompilerCall& call,
                       const CompilerOptions& options);

}  // namespace logicov::measure
