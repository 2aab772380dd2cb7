// Stands in for the compiler in a user's build, and gives what it compiles probes.
#pragma once

#include "logic/criterion.h"
#include "measure/trace.h"

namespace logicov::measure {

struct CompilerOptions {
  bool is_cpp = false;  ///< It was called as `c++`.
  bool is_run_by_ccache = false;
  logic::Criteria criteria;  ///< With none, it places no probe, and still records what it has compiled.
  std::optional<unsigned> loop_bound;
};

/// The line of a trace for `file`, but for what it includes.
TracedUnit traced_unit_of(const std::filesystem::path& file, std::vector<std::string> flags,
                          const CompilerOptions& options);

/// Whether each of its events is known beforehand, and comes from a predicate, a switch or the start of a
/// function.
bool is_recorded_by_slots(const logic::Criterion& criterion);

/// The first word may name a GCC, which is then run in place of Clang. Gives the compiler's exit status.
int run_compiler(std::vector<std::string> words, const CompilerOptions& options);

}  // namespace logicov::measure
