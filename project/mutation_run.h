// Mutation testing of the user's own tests: what `logicov mutate` does.
#pragma once

#include "project/pipeline.h"

namespace logicov::project {

struct MutateRequest {
  std::vector<std::string> suites;
  std::vector<std::string> cmake_flags;
  std::vector<std::string> writable;
  std::optional<double> seconds;
  Pipeline pipeline{.style = emit::Style{}};
};

/// Runs the suites against each mutant, writes the report and tests that kill the survivors, and prints the
/// summary.
ExitStatus mutate(MutateRequest& request);

}  // namespace logicov::project
