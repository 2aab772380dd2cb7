// Prints tests that build with Catch2 2 and 3. The macros that these lack are in ../support/catch2.h.
#include <fmt/format.h>

#include <stdexcept>

#include <fmt/ranges.h>
#include "emit/tests/printers/macro_arguments.h"
#include "emit/tests/printers/printer.h"

namespace logicov::emit {

namespace embedded {
std::string_view catch2_support();
}  // namespace embedded

namespace {

class Catch2Printer final : public Printer {
 public:
  Catch2Printer()
      : Printer(
            {.name = "catch2",
             .opens_streams = true,
             .test_macros = {"TEST_CASE", "TEST_CASE_METHOD", "ISOLATED_TEST_CASE"},
             .assertion_prefixes = {"CHECK", "REQUIRE"},
             .support_code = embedded::catch2_support(),
             .cmake = {.package = "Catch2",
                       .module = "Catch",
                       .libraries = "Catch2::Catch2 "
                                    "$<$<VERSION_GREATER_EQUAL:${Catch2_VERSION},3>:Catch2::Catch2WithMain>",
                       .discovery = "catch_discover_tests"}}) {}

  [[nodiscard]] std::string head(const tree::TestCase& test) const override {
    return test.is_isolated ? fmt::format("ISOLATED_TEST_CASE(\"{}\")", test.full_name())
                            : fmt::format("TEST_CASE_METHOD(logicov::Fresh, \"{}\")", test.full_name());
  }

  /// Every assertion is fatal, since an isolated test learns of a failure only from the exception.
  [[nodiscard]] std::string assertion(const tree::Assertion& assertion) const override {
    // Catch2 takes an expression apart, and cannot do that with every operator. Operators stand between
    // spaces.
    const std::string actual = parenthesised_if_it_has(' ', assertion.actual);
    const auto comparison = [&](std::string_view left, std::string_view sign) {
      return fmt::format("REQUIRE({} {} {})", left, sign, assertion.expected);
    };
    using enum tree::Check;
    switch (assertion.check) {
      case is_true: return fmt::format("REQUIRE({})", actual);
      case is_false: return fmt::format("REQUIRE_FALSE({})", actual);
      case equal:
      case equal_floats:
      case equal_doubles: return comparison(actual, "==");
      case not_equal: return comparison(actual, "!=");
      case less: return comparison(actual, "<");
      case greater: return comparison(actual, ">");
      case equal_strings: return comparison(fmt::format("std::string({})", assertion.actual), "==");
    }
    throw std::logic_error("an assertion has no valid check");
  }

  [[nodiscard]] std::string ending(const tree::ExpectedEnding& ending) const override {
    if (ending.kind == tree::ExpectedEnding::Kind::loops)
      return fmt::format("REQUIRE_ENDLESS({}, /*rounds=*/{})", as_macro_argument(ending.call), ending.rounds);
    if (ending.kind != tree::ExpectedEnding::Kind::throws) lacks("death tests");
    if (ending.exception.empty()) return fmt::format("REQUIRE_THROWS({})", ending.call);
    return fmt::format("REQUIRE_THROWS_AS({}, {})", as_macro_argument(ending.call), ending.exception);
  }

  [[nodiscard]] std::string effects(const tree::ExpectedEffects& expected) const override {
    return fmt::format("REQUIRE_EFFECTS({})", fmt::join(expected.effects, ", "));
  }

  /// `SKIP` came only with version 3.3, so the test warns and passes.
  [[nodiscard]] std::string skip(const tree::Skip& skip) const override {
    return fmt::format("return [] {{ WARN({}); }}()", skip.reason);
  }
};

}  // namespace

const Printer& catch2_printer() {
  static const Catch2Printer printer;
  return printer;
}

}  // namespace logicov::emit
