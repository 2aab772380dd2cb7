// Prints tests for GoogleTest and GoogleMock. The macros that these lack are in ../support/gtest.h.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <stdexcept>

#include "emit/tests/printers/macro_arguments.h"
#include "emit/tests/printers/printer.h"

namespace logicov::emit {

namespace embedded {
std::string_view gtest_support();
}  // namespace embedded

namespace {

std::string_view macro_suffix(tree::Check check) {
  using enum tree::Check;
  switch (check) {
    case is_true: return "TRUE";
    case is_false: return "FALSE";
    case equal: return "EQ";
    case not_equal: return "NE";
    case less: return "LT";
    case greater: return "GT";
    case equal_floats: return "FLOAT_EQ";
    case equal_doubles: return "DOUBLE_EQ";
    case equal_strings: return "STREQ";
  }
  throw std::logic_error("an assertion has no valid check");
}

std::string matcher_for(const tree::MockExpectation::Argument& argument) {
  return argument.value.value_or(argument.type.empty() ? "testing::_"
                                                       : fmt::format("testing::A<{}>()", argument.type));
}

class GoogleTestPrinter final : public Printer {
 public:
  GoogleTestPrinter()
      : Printer({.name = "gtest",
                 .has_death_tests = true,
                 .has_mocks = true,
                 .reports_skips = true,
                 .test_macros = {"TEST", "TEST_F", "TEST_P", "ISOLATED_TEST"},
                 .assertion_prefixes = {"EXPECT_", "ASSERT_"},
                 .support_code = embedded::gtest_support(),
                 .mock_header = "<gmock/gmock.h>",
                 .cmake = {.package = "GTest",
                           .module = "GoogleTest",
                           .libraries = "GTest::gtest_main GTest::gtest",
                           .libraries_with_mocks = "GTest::gmock_main GTest::gmock GTest::gtest",
                           .discovery = "gtest_discover_tests",
                           .discovery_options = {"DISCOVERY_TIMEOUT", "60"}}}) {}

  [[nodiscard]] std::string head(const tree::TestCase& test) const override {
    return fmt::format("{}({}, {})", test.is_isolated ? "ISOLATED_TEST" : "TEST", test.suite, test.name);
  }

  [[nodiscard]] std::string assertion(const tree::Assertion& assertion) const override {
    return fmt::format("{}_{}({}{}{})", assertion.is_fatal ? "ASSERT" : "EXPECT",
                       macro_suffix(assertion.check), as_macro_argument(assertion.actual),
                       assertion.expected.empty() ? "" : ", ", as_macro_argument(assertion.expected));
  }

  [[nodiscard]] std::string ending(const tree::ExpectedEnding& ending) const override {
    const std::string call = as_macro_argument(ending.call);
    if (ending.kind == tree::ExpectedEnding::Kind::exits)
      return fmt::format("EXPECT_EXIT({}, testing::ExitedWithCode({}), \"\")", call, ending.exit_status);
    if (ending.kind == tree::ExpectedEnding::Kind::aborts) return fmt::format("EXPECT_ABORT({})", call);
    if (ending.kind == tree::ExpectedEnding::Kind::loops)
      return fmt::format("EXPECT_ENDLESS({}, /*rounds=*/{})", call, ending.rounds);
    if (ending.exception.empty()) return fmt::format("EXPECT_ANY_THROW({})", call);
    return fmt::format("EXPECT_THROW({}, {})", call, as_macro_argument(ending.exception));
  }

  [[nodiscard]] std::string effects(const tree::ExpectedEffects& expected) const override {
    return fmt::format("EXPECT_EFFECTS({})", fmt::join(expected.effects, ", "));
  }

  [[nodiscard]] std::string skip(const tree::Skip& skip) const override {
    return "GTEST_SKIP() << " + skip.reason;
  }

  [[nodiscard]] std::string mock_method(const tree::MockMethod& method) const override {
    std::vector<std::string> types;
    for (const std::string& type : method.parameters) types.push_back(as_macro_argument(type));
    std::vector<std::string> qualifiers;
    for (const std::string& one : method.qualifiers)
      qualifiers.push_back(one.starts_with('&') ? fmt::format("ref({})", one) : one);
    return fmt::format("MOCK_METHOD({}, {}, ({}), ({}))", as_macro_argument(method.result), method.name,
                       fmt::join(types, ", "), fmt::join(qualifiers, ", "));
  }

  [[nodiscard]] std::string mock_expectation(const tree::MockExpectation& expectation) const override {
    const auto& [object, method, arguments, calls, result_type, results] = expectation;
    std::string text = fmt::format("EXPECT_CALL({}, {}", object, method);
    if (arguments) {
      std::vector<std::string> matchers;
      for (const tree::MockExpectation::Argument& argument : *arguments)
        matchers.push_back(matcher_for(argument));
      text += fmt::format("({})", fmt::join(matchers, ", "));
    }
    text += ')';
    // GoogleMock counts the `WillOnce` clauses if there is no `Times`.
    const bool has_result_for_each_call = !results.empty() && calls == results.size();
    if (!has_result_for_each_call)
      text += fmt::format(".Times({})", calls ? std::to_string(*calls) : "testing::AnyNumber()");
    for (const tree::MockExpectation::Answer& result : results) {
      const bool repeats = !has_result_for_each_call && &result == &results.back();
      text += fmt::format(".Will{}({})", repeats ? "Repeatedly" : "Once", action_for(result, result_type));
    }
    return text;
  }

  [[nodiscard]] std::string mock_leak(const tree::MockLeak& leak) const override {
    return fmt::format("testing::Mock::AllowLeak(&{})", leak.object);
  }

 private:
  [[nodiscard]] std::string action_for(const tree::MockExpectation::Answer& answer,
                                       const std::string& type) const {
    if (!answer.has_code) return fmt::format("testing::Return({})", answer.result.value_or(""));
    std::string body;
    for (const tree::Statement& statement : answer.body) body += print(statement) + ' ';
    if (!answer.exception.empty()) {
      body += fmt::format("throw {}; ", answer.exception);
    } else if (answer.result) {
      body += fmt::format("return {}; ", *answer.result);
    }
    return fmt::format("[&]({}){} {{ {}}}", fmt::join(answer.parameters, ", "),
                       type == "void" ? "" : " -> " + type, body);
  }
};

}  // namespace

const Printer& gtest_printer() {
  static const GoogleTestPrinter printer;
  return printer;
}

}  // namespace logicov::emit
