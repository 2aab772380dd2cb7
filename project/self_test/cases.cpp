#include "project/self_test/cases.h"

#include <llvm/ADT/StringExtras.h>

namespace logicov::project {

namespace embedded {
std::string_view conditions_case();
std::string_view impossible_case();
std::string_view rare_inputs_case();
std::string_view machine_case();
std::string_view floating_case();
std::string_view stubs_case();
std::string_view undefined_case();
std::string_view objects_case();
}  // namespace embedded

std::map<std::uint32_t, std::vector<std::string>> SelfTestCase::answers() const {
  std::map<std::uint32_t, std::vector<std::string>> answers;
  std::uint32_t number = 0;
  for (llvm::StringRef line : llvm::split(source, '\n')) {
    ++number;
    line = line.trim();
    if (!line.consume_front("/* answer: ") || !line.consume_back(" */")) continue;
    for (const llvm::StringRef word : llvm::split(line, ' ')) answers[number + 1].push_back(word.str());
  }
  return answers;
}

std::vector<SelfTestCase> self_test_cases() {
  return {
      {"conditions.c",
       "Each condition of a decision gets its pair",
       embedded::conditions_case(),
       {"low || boost", "low && boost"}},
      {"impossible.c",
       "What cannot happen is infeasible",
       embedded::impossible_case(),
       {"return 2;", "return 3;"}},
      {"rare_inputs.c",
       "What only rare inputs reach is not infeasible",
       embedded::rare_inputs_case(),
       {"0x5EC2E7A1", "0x5EC2E7A2"}},
      {"machine.c",
       "Sizes, signs and byte order are the target's",
       embedded::machine_case(),
       {"bytes[0]", "bytes[1]"}},
      {"floating.c", "Floating point rounds, and has NaN", embedded::floating_case(), {"x != x", "x == x"}},
      {"stubs.c",
       "Unseen code may do anything, and its calls are checked",
       embedded::stubs_case(),
       {"report_fault(7)", "report_fault(8)"}},
      {"undefined.c",
       "Undefined behaviour is a finding, and never a test",
       embedded::undefined_case(),
       {"return -1;", "return -2;"}},
      {"objects.cc",
       "Objects are built through their public interface",
       embedded::objects_case(),
       {"level_ += amount", "level_ -= amount"}}};
}

}  // namespace logicov::project
