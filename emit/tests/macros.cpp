#include "emit/tests/macros.h"

#include <fmt/format.h>

namespace logicov::emit {
namespace {

/// Whether `wanted` stands in `code` outside all parentheses and literals.
bool has_at_top(std::string_view code, char wanted) {
  int depth = 0;
  char quote = 0;
  for (std::size_t at = 0; at < code.size(); ++at) {
    const char letter = code[at];
    if (quote != 0) {
      at += letter == '\\' ? 1 : 0;
      if (letter == quote) quote = 0;
    } else if (letter == '"' || letter == '\'') {
      quote = letter;
    } else if (letter == wanted && depth == 0) {
      return true;
    } else {
      depth += static_cast<int>(letter == '(') - static_cast<int>(letter == ')');
    }
  }
  return false;
}

std::string for_catch2(std::string_view check, const std::string& actual, const std::string& expected) {
  if (check == "THROW") return fmt::format("REQUIRE_THROWS_AS({}, {});", as_macro_argument(actual), expected);
  if (check == "ANY_THROW") return fmt::format("REQUIRE_THROWS({});", actual);
  // Catch2 takes an expression apart, and cannot do that with every operator.
  const std::string operand = has_at_top(actual, ' ') ? '(' + actual + ')' : actual;
  if (expected.empty()) return fmt::format("REQUIRE{}({});", check == "FALSE" ? "_FALSE" : "", operand);
  if (check == "STREQ") return fmt::format("REQUIRE(std::string({}) == {});", actual, expected);
  return fmt::format("REQUIRE({} {} {});", operand,
                     check == "NE"   ? "!="
                     : check == "LT" ? "<"
                     : check == "GT" ? ">"
                                     : "==",
                     expected);
}

}  // namespace

std::string as_macro_argument(const std::string& code) {
  return has_at_top(code, ',') ? '(' + code + ')' : code;
}

std::string assertion(Framework framework, std::string_view macro, const std::string& actual,
                      const std::string& expected) {
  if (framework == Framework::catch2) return for_catch2(macro.substr(macro.find('_') + 1), actual, expected);
  return fmt::format("{}({}{}{});", macro, as_macro_argument(actual), expected.empty() ? "" : ", ",
                     as_macro_argument(expected));
}

}  // namespace logicov::emit
