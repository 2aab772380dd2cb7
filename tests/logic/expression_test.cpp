#include "brute_force.h"
#include "catch.h"
#include "logic/expression/question.h"
#include "model/error.h"

namespace logicov {
namespace {

using Texts = std::vector<std::string>;

std::string regrouped(std::string_view text) {
  return logic::grouped(logic::parse_expression(text));
}

std::string refusal(std::string_view text) {
  try {
    logic::pose({logic::parse_expression(text)}, {});
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

Texts clauses_of(std::string_view text, const Declarations& declared = {}) {
  Texts texts;
  for (const Clause& clause : logic::pose({logic::parse_expression(text)}, declared).clauses)
    texts.push_back(clause.text);
  return texts;
}

std::string repeated(std::string_view piece, std::size_t count) {
  std::string text;
  for (; count > 0; --count) text += piece;
  return text;
}

TEST_CASE("C's operators keep C's precedence") {
  CHECK(regrouped("a || b && c") == "a || (b && c)");
  CHECK(regrouped("a | b ^ c & d") == "a | (b ^ (c & d))");
  CHECK(regrouped("x & 1 == 0") == "x & (1 == 0)");
  CHECK(regrouped("!x > 5") == "(!x) > 5");
  CHECK(regrouped("x << 1 + 2 < y") == "(x << (1 + 2)) < y");
  CHECK(regrouped("x - (y - z) - 1") == "x - (y - z) - 1");
  CHECK(regrouped("x < y < z") == "(x < y) < z");
  CHECK(regrouped("a ? b : c ? d : e") == "a ? b : (c ? d : e)");
  CHECK(regrouped("- -x > ~y") == "-(-x) > ~y");
}

TEST_CASE("words and arrows bind below the comparisons") {
  CHECK(regrouped("not x > 5 and b") == "!(x > 5) && b");
  CHECK(regrouped("a or b xor c and d") == "a || (b xor (c && d))");
  CHECK(regrouped("a -> b -> c") == "a -> (b -> c)");
  CHECK(regrouped("a <-> b -> c or d") == "a <-> (b -> (c || d))");
  CHECK(regrouped("¬a ∧ b ∨ c ⊕ d → x ≤ 1") == "((!a && b) || (c xor d)) -> x <= 1");
}

TEST_CASE("operator words ignore letter case and names do not") {
  CHECK(regrouped("NOT a And\tA\r\nOR android") == "(!a && A) || android");
  CHECK(clauses_of("a AND A or a") == Texts{"a", "A"});
}

TEST_CASE("a condition is read as it stands in code or on a slide") {
  const auto [pasted, meant] = GENERATE(table<std::string, std::string>({
      {"if (ready && (count[ i ] > 0 || is_forced(job,2)))", "ready && (count[i] > 0 || is_forced(job, 2))"},
      {"} else if (a && c == ')') { // Both.", "a && c == ')'"},
      {"if (a) && b", "a && b"},
      {"while (p != NULL && p->n > *q) p = p->next;", "p != NULL && p->n > *q"},
      {"for (i = 0; i < n && !done; ++i)", "i < n && !done"},
      {"return !s.isEmpty() && s.equals(\"a b\");", "!s.isEmpty() && s.equals(\"a b\")"},
      {"boolean p = x instanceof Dog || a * b > 1;", "x instanceof Dog || a * b > 1"},
      {"p = a ∧ (b ∨ c)", "a && (b || c)"},
      {"if a and not b:", "a && !b"},
      {"ab + cd", "(a && b) || (c && d)"},
      {"f = a'b + !c(a + d)'", "(!a && b) || (!c && !(a || d))"},
      {"ab + cd > 3", "ab + cd > 3"},
      {"a -> b", "a -> b"},
  }));
  CHECK(logic::grouped(logic::parse_pasted(pasted)) == meant);
}

TEST_CASE("what can be read in two ways gets a message that names both") {
  const auto [pasted, first, second] = GENERATE(table<std::string, std::string, std::string>({
      {"a + b", "`a || b`", "`a+b != 0`"},
      {"cat + dog", "c && a && t", "`cat+dog != 0`"},
      {"p->q && r", "`p.q`", "`p -> q`"},
      {"x = 5 && y", "leave out `x =`", "'=='"},
  }));
  CHECK_THROWS_WITH(logic::parse_pasted(pasted), ContainsSubstring(first) && ContainsSubstring(second));
}

TEST_CASE("a syntax error has a caret under its place") {
  CHECK(refusal("a && || b") == "expected a name, a number or '('\n  a && || b\n       ^");
  CHECK(refusal("¬a ∧ b c") == "expected an operator\n  ¬a ∧ b c\n         ^");
  CHECK(refusal("(a") == "expected an operator or ')'\n  (a\n    ^");
  CHECK_THAT(refusal(""), ContainsSubstring("expected a name"));
  CHECK_THAT(refusal("a)"), ContainsSubstring("closes nothing"));
  CHECK_THAT(refusal("x = 1"), ContainsSubstring("write '=='"));
  CHECK_THAT(refusal("x++ > 1"), ContainsSubstring("cannot change"));
  CHECK_THAT(refusal("f(x"), ContainsSubstring("not closed"));
  CHECK_THAT(refusal("v[i++] > 0"), ContainsSubstring("cannot change"));
  CHECK_THAT(refusal("c == 'a"), ContainsSubstring("does not end"));
  CHECK_THAT(refusal("true or 0"), ContainsSubstring("no clauses"));
}

TEST_CASE("an error shows only the text near it, without control characters") {
  CHECK(refusal(repeated("a && ", 200) + "$" + repeated(" && a", 200)).size() < 250);
  CHECK(refusal("a \x1b[2J\xff").find_first_of("\x1b\xff") == std::string::npos);
}

TEST_CASE("nesting, operands and clauses have limits") {
  const auto nested = [](std::size_t depth) { return repeated("(", depth) + 'a' + repeated(")", depth); };
  CHECK(refusal(nested(logic::kMaxNesting)) == "accepted");
  CHECK_THAT(refusal(nested(logic::kMaxNesting + 1)), ContainsSubstring("nested more than 256"));
  CHECK_THAT(refusal(repeated("!", 100'000) + 'a'), ContainsSubstring("nested"));
  CHECK_THAT(refusal(repeated("a -> ", 100'000) + 'a'), ContainsSubstring("nested"));
  CHECK(refusal(repeated("a && ", logic::kMaxOperands - 1) + 'a') == "accepted");
  CHECK_THAT(refusal(repeated("a && ", logic::kMaxOperands) + 'a'),
             ContainsSubstring("more than 2048 operands"));
  std::string wide = "c0";
  for (std::size_t clause = 1; clause < kMaxClauses; ++clause) wide += " || c" + std::to_string(clause);
  CHECK(refusal(wide) == "accepted");
  CHECK_THAT(refusal(wide + " || last"), ContainsSubstring("more than 512 clauses"));
}

TEST_CASE("an operator joins clauses only between Booleans") {
  CHECK(clauses_of("a ^ b") == Texts{"a", "b"});
  CHECK(clauses_of("x & 4 && y") == Texts{"x & 4", "y"});
  CHECK(clauses_of("x ^ y && x > 0") == Texts{"x ^ y", "x > 0"});
  CHECK(clauses_of("x == y") == Texts{"x == y"});
  CHECK(clauses_of("x == y", {{"x", Declared::boolean}}) == Texts{"x", "y"});
  CHECK(clauses_of("(x > 0) != b") == Texts{"x > 0", "b"});
  CHECK(clauses_of("x>0 && (x > 0)") == Texts{"x > 0"});
}

TEST_CASE("clauses that share variables form a group") {
  const logic::Question question =
      logic::pose({logic::parse_expression("x < y && z > 0 && a && y < w && x")}, {});
  REQUIRE(question.groups.size() == 2);
  CHECK(question.groups[0].clauses == std::vector<ClauseIndex>{0, 3, 4});
  CHECK(question.groups[1].clauses == std::vector<ClauseIndex>{1});
}

TEST_CASE("the grouping that is shown reads back as the same predicate") {
  std::mt19937 random(4);
  for (std::size_t round = 0; round < 200; ++round) {
    const brute::Sample sample = brute::random_sample(random, 1 + (round % 12), 4, brute::Operators::all);
    CAPTURE(sample.text);
    const logic::Syntax syntax = logic::parse_expression(sample.text);
    REQUIRE((logic::parse_expression(logic::grouped(syntax)) == syntax));
    logic::Diagrams diagrams;
    for (const logic::Syntax& reading : {syntax, logic::parse_expression(logic::as_c(syntax))})
      REQUIRE(diagrams.of(logic::pose({reading}, {}).predicate.formula) == diagrams.of(sample.formula));
  }
}

}  // namespace
}  // namespace logicov
