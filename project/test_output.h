// Reads what the programs of a suite print as CTest runs them.
#pragma once

#include <map>
#include <set>
#include <string>

namespace logicov::project {

struct TestOutput {
  std::set<std::string> passed;
  std::map<std::string, std::string> failures;  ///< Each with what its first failed check said, if anything.

  /// Takes the output of `ctest -V` for tests in plain C or for GoogleTest.
  void read(const std::string& output);
  [[nodiscard]] bool has_passed(const std::string& test) const {
    return passed.contains(test) && !failures.contains(test);
  }
};

}  // namespace logicov::project
