// Prints tests in C99, for no framework and for Unity. The macros of both are in ../support/c/logicov.h.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <stdexcept>

#include "emit/tests/printers/macro_arguments.h"
#include "emit/tests/printers/printer.h"

namespace logicov::emit {
namespace {

using tree::Check;
using tree::Operand;

class PlainCPrinter : public Printer {
 public:
  PlainCPrinter()
      : PlainCPrinter({.name = "c", .test_macros = {"TEST"}, .assertion_prefixes = {"EXPECT_", "ASSERT_"}}) {}

  [[nodiscard]] std::string head(const tree::TestCase& test) const override {
    return fmt::format("TEST({}, {})", test.suite, test.name);
  }

  [[nodiscard]] std::string declaration(const tree::Declaration& declaration) const override {
    return fmt::format("{} = {}", declaration.declarator,
                       declaration.value == "{}" ? "{0}" : declaration.value);
  }

  [[nodiscard]] std::string results(const tree::StubResults& results) const override {
    return fmt::format("STUB_RETURNS({}, {})", results.stub, fmt::join(results.values, ", "));
  }

  [[nodiscard]] std::string assertion(const tree::Assertion& assertion) const override {
    const auto with = [&](std::string_view suffix, bool has_expected = true) {
      return fmt::format("{}_{}({}{})", assertion.is_fatal ? "ASSERT" : "EXPECT", suffix,
                         as_macro_argument(assertion.actual), has_expected ? ", " + assertion.expected : "");
    };
    switch (assertion.check) {
      case Check::is_true: return with("TRUE", false);
      case Check::is_false: return with("FALSE", false);
      case Check::equal:
        return with(assertion.operand == Operand::pointer    ? "POINTER_EQ"
                    : assertion.operand == Operand::elements ? "ELEMENTS"
                                                             : "EQ");
      case Check::not_equal: return with("NOT_NULL", false);
      case Check::less: return with("LT");
      case Check::greater: return with("GT");
      case Check::equal_floats: return with("FLOAT_EQ");
      case Check::equal_doubles: return with("DOUBLE_EQ");
      case Check::equal_strings: return with("STREQ");
    }
    throw std::logic_error("an assertion has no valid check");
  }

  [[nodiscard]] std::string ending(const tree::ExpectedEnding& ending) const override {
    using Kind = tree::ExpectedEnding::Kind;
    const std::string call = as_macro_argument(ending.call);
    if (ending.kind == Kind::exits) return fmt::format("EXPECT_EXIT({}, {})", call, ending.exit_status);
    if (ending.kind == Kind::aborts) return fmt::format("EXPECT_ABORT({})", call);
    if (ending.kind == Kind::throws) lacks("exceptions");
    return fmt::format("EXPECT_ENDLESS({}, /*rounds=*/{})", call, ending.rounds);
  }

  [[nodiscard]] std::string effects(const tree::ExpectedEffects& expected) const override {
    return expected.effects.empty() ? "EXPECT_NO_EFFECTS()"
                                    : fmt::format("EXPECT_EFFECTS({})", fmt::join(expected.effects, ", "));
  }

  [[nodiscard]] std::string skip(const tree::Skip& /*skip*/) const override { return "logicov_skip()"; }

 protected:
  explicit PlainCPrinter(FrameworkTraits traits) : Printer(in_c(std::move(traits))) {}

 private:
  static FrameworkTraits in_c(FrameworkTraits traits) {
    traits.language = Language::c;
    traits.has_death_tests = true;
    return traits;
  }
};

/// What Unity has no assertion for is written as in plain C.
class UnityPrinter final : public PlainCPrinter {
 public:
  UnityPrinter() : PlainCPrinter({.name = "unity", .assertion_prefixes = {"TEST_ASSERT"}}) {}

  [[nodiscard]] std::string head(const tree::TestCase& test) const override {
    return fmt::format("void test_{}_{}(void)", test.suite, test.name);
  }

  [[nodiscard]] std::string assertion(const tree::Assertion& assertion) const override {
    const auto with = [&](std::string_view suffix, bool has_expected = true) {
      return fmt::format("TEST_ASSERT_{}({}{})", suffix, has_expected ? assertion.expected + ", " : "",
                         as_macro_argument(assertion.actual));
    };
    switch (assertion.check) {
      case Check::is_true: return with("TRUE", false);
      case Check::is_false: return with("FALSE", false);
      case Check::equal:
        if (assertion.operand == Operand::elements) break;
        return with(assertion.operand == Operand::pointer       ? "EQUAL_PTR"
                    : assertion.operand == Operand::wide_number ? "EQUAL_INT64"
                                                                : "EQUAL");
      case Check::not_equal: return with("NOT_NULL", false);
      case Check::less: return with("LESS_THAN");
      case Check::greater: return with("GREATER_THAN");
      case Check::equal_floats: return with("EQUAL_FLOAT");
      case Check::equal_doubles: return with("EQUAL_DOUBLE");
      case Check::equal_strings: return with("EQUAL_STRING");
    }
    return PlainCPrinter::assertion(assertion);
  }
};

}  // namespace

const Printer& plain_c_printer() {
  static const PlainCPrinter printer;
  return printer;
}

const Printer& unity_printer() {
  static const UnityPrinter printer;
  return printer;
}

}  // namespace logicov::emit
