// The sources that `logicov self-test` runs, and their known answers.
//
// A comment `/* answer: covered infeasible */` has a word for each MC/DC condition on the next line.
// `feasible` allows `covered` and `unknown`. `finding` stands for no condition, and asks for a finding on
// that line.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace logicov::project {

struct SelfTestCase {
  std::string file;
  std::string_view purpose;
  std::string_view source;
  /// The tests must fail once the first of these texts is replaced by the second.
  std::pair<std::string_view, std::string_view> fault;

  [[nodiscard]] bool is_cpp() const { return !file.ends_with(".c"); }
  /// The words of the comments, by the line that they are about.
  [[nodiscard]] std::map<std::uint32_t, std::vector<std::string>> answers() const;
};

std::vector<SelfTestCase> self_test_cases();

}  // namespace logicov::project
