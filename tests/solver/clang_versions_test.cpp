// Code that Clang 19 and Clang 22 translate differently, and that must get the same verdicts from both.
#include "analysis.h"
#include "catch.h"

namespace logicov {
namespace {

TEST_CASE("no proof relies on the part of a union that its initial value leaves out") {
  const std::string declaration = "union u { unsigned char low; unsigned all; };";
  CHECK_THAT(
      statuses(analyse(declaration + "int f(char x) { union u v = {x}; return v.all > 255; }", "outcome")),
      !ContainsSubstring("I"));
  CHECK(
      statuses(analyse(declaration + "int f(unsigned char x) { union u v = {.all = x}; return v.all > 255; }",
                       "outcome")) == "IC");
}

TEST_CASE("the builtin modf gives both parts of a number") {
  const std::string condition =
      GENERATE("part(2.75) == 0.75 && whole == 2", "part(-2.75) == -0.75 && whole == -2",
               "__builtin_signbit(part(-2)) && whole == -2", "part(__builtin_inf()) == 0 && whole > 1e308");
  INFO(condition);
  const Report report = analyse(
      "static double whole;"
      "static double part(double x) { return __builtin_modf(x, &whole); }"
      "int f(void) { return " +
          condition + "; }",
      "outcome");
  const std::string letters = statuses(report);
  REQUIRE(letters.size() == 4);
  CHECK(letters[0] == 'C');
  CHECK(letters[2] == 'C');
}

TEST_CASE("an enumeration that is declared before it is defined has its enumerators") {
  const frontend::Compiled compiled = frontend::compile(
      {.file = "unit.c",
       .text = "typedef enum mode mode; enum mode { OFF, ON }; int f(mode m) { return m == ON; }"});
  const auto type = std::ranges::find(compiled.unit.types, TypeKind::enumeration, &Type::kind);
  REQUIRE(type != compiled.unit.types.end());
  CHECK(type->enumerators.size() == 2);
}

}  // namespace
}  // namespace logicov
