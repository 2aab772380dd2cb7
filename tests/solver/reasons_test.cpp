#include "analysis.h"
#include "catch.h"

namespace logicov {
namespace {

struct Explained {
  const char* criterion;
  const char* text;
  const char* reason;  ///< Of the last requirement that is not covered.
};

std::string last_reason(const Report& report) {
  const std::size_t index = statuses(report).find_last_not_of('C');
  REQUIRE(index != std::string::npos);
  return reason_at(report, index);
}

TEST_CASE("a proof names the values that conflict, and the assignment or the type behind them") {
  const Explained example = GENERATE(
      Explained{"mcdc", "int f(int x, int y) {\n if (y > 0) x++;\n if (x < 5) return 0;\n return x == 2;\n}",
                "`x == 2` is always false here, because it is evaluated only when `x < 5` is false (line 3). "
                "So it cannot change the decision."},
      Explained{"mcdc",
                "#define IN_RANGE(v, lo, hi) ((v) >= (lo) && (v) <= (hi))\nint f(unsigned speed) { return "
                "IN_RANGE(speed, 0, 90); }",
                "`speed >= 0` (from `IN_RANGE`) is always true, because `speed` is unsigned. So it cannot "
                "change the decision."},
      Explained{
          "outcome", "int f(unsigned char c) { return 300 > c; }",
          "`300 > c` is always true, because `c` has the type `unsigned char`, which holds only 0 to 255."},
      Explained{
          "outcome", "struct s { unsigned mode : 2; }; int f(struct s v) { return v.mode == 4; }",
          "`v.mode == 4` is always false, because `v.mode` is a field of 2 bits, which holds only 0 to 3."},
      Explained{"outcome", "int f(int x) {\n int low = x & 3;\n return low > 3;\n}",
                "`low > 3` is always false here, given `low = x & 3` (line 2)."},
      Explained{"outcome",
                "static int one(void) { return 1; }\nint f(int x) { if (one()) return x; return 0; }",
                "`one()` is always true here, given the definition of `one()` (line 1)."},
      Explained{"outcome", "int f(int x) {\n switch (x) { case 1: return x > 1; }\n return 0;\n}",
                "`x > 1` is always false here, given `switch (x)` (line 2)."},
      Explained{"mcdc", "int f(int x, int y) {\n if (x > 9)\n  if (x < 2)\n   return y > 0;\n return 0;\n}",
                "no input reaches `y > 0`. That would need `x > 9` to be true (line 2) and `x < 2` to be "
                "true (line 3), which cannot hold together."},
      Explained{"case",
                "int f(unsigned x) { switch (x % 2) { case 0: return 3; case 1: return 4; } return 0; }",
                "no input takes `switch (x % 2)` to `default`."});
  INFO(example.text);
  CHECK(last_reason(analyse(example.text, example.criterion)) == example.reason);
}

TEST_CASE("a clause is called constant only if it is") {
  // `x > 9` is true for some inputs, though never together with the condition after it.
  const Report report = analyse("int f(int x) { return x > 9 && x < 2; }");
  REQUIRE(statuses(report) == "II");
  CHECK(report.verdicts[0].reason.kind == ReasonKind::row_impossible);
  CHECK(report.verdicts[1].reason.kind == ReasonKind::clause_never_has_value);
  CHECK(report.verdicts[1].reason.value);
}

TEST_CASE("a search that ran out of time is told from one that gave up") {
  const std::string text = R"(int f(unsigned long long n) {
  for (int round = 0; round < 5000; ++round) n = (n ^ n >> 29) * 0xBF58476D1CE4E5B9u;
  return n == 12345;
})";
  const logic::Criterion& criterion = logic::criterion_named("outcome");
  frontend::Compiled compiled = compiled_for(text, criterion);
  Report report{.unit = std::move(compiled.unit)};
  report.requirements = logic::derive(report.unit, {&criterion}, {});
  solver::solve(report, *compiled.module, {.budget = {.deadline = solver::Budget::Clock::now()}});
  CHECK(report.verdicts.back().reason.kind == ReasonKind::out_of_time);
  CHECK_THAT(last_reason(report), ContainsSubstring("--budget"));
}

TEST_CASE("a finding names the library function whose argument is wrong") {
  const Report report =
      analyse("#include <ctype.h>\nint f(int c) { if (c == 1000) return toupper(c); return 0; }");
  CHECK_THAT(last_reason(report),
             ContainsSubstring("`toupper` is called with an argument that it does not allow"));
}

TEST_CASE("a finding names the misuse of a standard container") {
  const auto [statement, words] = GENERATE(table<std::string, std::string>({
      {"return std::string()[2];", "`std::string::operator[]` gets an index past the end"},
      {"return *std::optional<int>();", "an empty `std::optional` or smart pointer is dereferenced"}}));
  frontend::Compiled compiled = frontend::compile({.file = "unit.cpp", .text = "#include <optional>\n#include <string>\nint f() { " + statement + " }"});
  Report report{.unit = std::move(compiled.unit)};
  report.requirements = logic::derive(report.unit, {&logic::criterion_named("function")}, {});
  solver::solve(report, *compiled.module, {});
  CHECK_THAT(last_reason(report), ContainsSubstring(words));
}

}  // namespace
}  // namespace logicov
