#include "emit/tests/test_cases.h"

#include "emit/tests/literals.h"
#include "emit/tests/set_up.h"
#include "emit/tests/test_body.h"
#include "emit/tests/test_names.h"

namespace logicov::emit {

std::vector<tree::TestCase> test_cases(const Report& report, Style style) {
  const Names names(report.unit, language_of(style.framework));
  const std::vector<TestName> test_names = name_tests(report);
  std::vector<tree::TestCase> cases;
  for (std::size_t index = 0; index < report.tests.size(); ++index) {
    const Test& test = report.tests[index];
    const PlanExpressions expressions(names, test);
    tree::TestCase& one = cases.emplace_back(tree::TestCase{.suite = test_names[index].suite,
                                                            .name = test_names[index].name,
                                                            .is_isolated = test.touches_hidden_state,
                                                            .body = body_of(expressions, style)});
    for (const std::string& line : describe_test(report, test_names, index))
      one.comments.push_back({comment_text(line)});
    for (const std::string& line : cautions_about(report.unit, test))
      one.comments.push_back({comment_text(line)});
    if (test.differs_on_host) one.set_up.emplace_back(tree::Evaluation{"ONLY_ON_TARGET()"});
    if (test.leaks) {
      one.set_up.emplace_back(
          tree::Declaration{.declarator = "const logicov::AllowLeaks unit_keeps_memory", .is_direct = true});
    }
    tree::append(one.set_up, set_up_of(expressions, style.framework));
  }
  return cases;
}

}  // namespace logicov::emit
