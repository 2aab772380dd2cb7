// Runs cases with known answers through logicov and the user's own compiler and target, and writes a record.
#pragma once

#include <string>
#include <vector>

#include "project/exit_status.h"

namespace logicov::project {

struct SelfTestRequest {
  std::string folder;
  std::string compiler = "cc";
  std::string cpp_compiler;  ///< Without one, no case in C++ is run.
  std::vector<std::string> flags;
  std::vector<std::string> runner;  ///< What runs a target's programs in place of an emulator.
  bool may_overwrite = false;
};

/// Throws `InputError` if a program that it needs is missing.
ExitStatus run_self_test(const SelfTestRequest& request);

}  // namespace logicov::project
