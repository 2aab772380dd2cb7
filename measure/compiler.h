// Stands in for Clang in a user's build, and gives what it compiles probes.
#pragma once

#include "logic/criterion.h"

namespace logicov::measure {

struct CompilerOptions {
  bool is_cpp = false;  ///< It was called as `c++`.
  bool is_run_by_ccache = false;
  logic::Criteria criteria;  ///< With none, it places no probe, and still records what it has compiled.
  std::optional<unsigned> loop_bound;
};

/// Gives Clang's exit status.
int run_compiler(const std::vector<std::string>& words, const CompilerOptions& options);

}  // namespace logicov::measure
