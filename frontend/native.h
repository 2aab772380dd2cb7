// Compiles a source as the user's own build does, but with probes.
#pragma once

#include "frontend/compile.h"

namespace logicov {

/// The unit is the source file that `source` includes, if it includes one as generated tests do. Otherwise it
/// is `source` itself, which gets no probes if it holds tests. Of its interface only the subjects are
/// described.
Compiled compile_natively(Source source);

/// What a compiler's command line says.
struct CompilerCall {
  struct Input {
    std::size_t word = 0;
    std::string language;  ///< What `-x` last said.
  };

  std::vector<std::string> words;  ///< With response files read.
  std::vector<Input> sources;      ///< Those of C and C++, if code is made from them.
  std::vector<std::string> flags;  ///< All but inputs, outputs and what is only for the linker.
  std::vector<std::string> target_flags;
};

CompilerCall read_compiler_call(const std::vector<std::string>& words);

}  // namespace logicov
