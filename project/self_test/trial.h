// Takes the cases of one language through the three checks of a self-test.
#pragma once

#include <span>

#include "project/self_test/cases.h"
#include "project/self_test/self_test.h"

namespace logicov::project {

struct CheckResult {
  bool has_passed = false;
  std::string detail = "not tried";
};

struct CaseResult {
  SelfTestCase subject;
  CheckResult verdicts;  ///< They are the known answers.
  CheckResult tests;     ///< Built by the user's compiler, they pass.
  CheckResult fault;     ///< They fail on the changed source.

  [[nodiscard]] bool has_passed() const {
    return verdicts.has_passed && tests.has_passed && fault.has_passed;
  }
};

struct TrialResult {
  std::string compiler;  ///< Its command, and what it says of its version.
  std::string version;
  std::string target;  ///< Where the tests ran.
  std::vector<CaseResult> cases;
  std::string log;  ///< The output of each step that failed.
};

TrialResult try_cases(std::span<const SelfTestCase> cases, const SelfTestRequest& request);

}  // namespace logicov::project
