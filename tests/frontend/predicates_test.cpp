#include <fmt/format.h>

#include "catch.h"
#include "frontend/compile.h"
#include "logic/criterion.h"
#include "model/error.h"

namespace logicov {
namespace {

using Texts = std::vector<std::string>;

Unit unit_of(const std::string& text, Reading reading = Reading::evaluated) {
  return frontend::compile({.file = "unit.c", .text = text, .readings = {reading}}).unit;
}

/// Each predicate as its clauses, joined by " ; ".
Texts clauses_in(const std::string& body, Reading reading = Reading::evaluated) {
  const Unit unit = unit_of("int g(int); int f(int a, int b, _Bool p, _Bool q) {" + body + "}", reading);
  Texts predicates;
  for (const Predicate& predicate : unit.predicates) {
    std::string& text = predicates.emplace_back();
    for (const Clause& clause : predicate.clauses) text += (text.empty() ? "" : " ; ") + clause.text;
  }
  return predicates;
}

TEST_CASE("conditions of statements and of ?: are predicates") {
  CHECK(clauses_in(
            "if (a) b++; while (b < 3) b++; do a--; while (a > 0); for (; p;) p = 0; return q ? 1 : 2;") ==
        Texts{"a", "b < 3", "a > 0", "p", "q"});
}

TEST_CASE("a comparison is a predicate where its value is kept") {
  CHECK(clauses_in("int c = a < b; g(a == 1); c = 2 + (a > 7); return b != 0;") ==
        Texts{"a < b", "a == 1", "b != 0"});
  CHECK(clauses_in("return p;") == Texts{"p"});
  CHECK(clauses_in("return a;").empty());
}

TEST_CASE("negations and parentheses belong to the predicate") {
  CHECK(clauses_in("return a && !(b || (p));") == Texts{"a ; b ; p"});
  CHECK(clauses_in("return a && g(b && p);") == Texts{"a ; g(b && p)", "b ; p"});
}

TEST_CASE("constant expressions make no clause, but clauses that cannot vary do") {
  CHECK(clauses_in("while (1) if (sizeof(int) == 4) return 0;").empty());
  CHECK(clauses_in("return sizeof(int) == 4 && b >= b;") == Texts{"b >= b"});
  CHECK(clauses_in("return sizeof(a && b);").empty());
}

TEST_CASE("the two readings split eager operators and repeats differently") {
  CHECK(clauses_in("return (p ^ q) && a;") == Texts{"p ^ q ; a", "p ; q"});
  CHECK(clauses_in("return (p ^ q) && a;", Reading::textbook) == Texts{"p ; q ; a"});
  CHECK(clauses_in("return (a && p) || (a && q);") == Texts{"a ; p ; a ; q"});
  CHECK(clauses_in("return (a && p) || (a && q);", Reading::textbook) == Texts{"a ; p ; q"});
  CHECK(clauses_in("return (a && g(1)) || (a && g(1));", Reading::textbook) == Texts{"a ; g(1) ; a ; g(1)"});
}

TEST_CASE("a clause in a macro has the macro's arguments and the place of use") {
  const Unit unit = unit_of(
      "#define INSIDE(x, top) ((x) >= 0 && (x) < (top))\nint f(int a) {\n  return INSIDE(a, 9) || a == "
      "20;\n}\n");
  const std::vector<Clause>& clauses = unit.predicates[PredicateId{0}].clauses;
  REQUIRE(clauses.size() == 3);
  CHECK(clauses[0].text == "a >= 0");
  CHECK(clauses[0].macro == "INSIDE(a, 9)");
  CHECK(clauses[0].location == Location{3, 10});
  CHECK(clauses[2].text == "a == 20");
}

TEST_CASE("ids survive line endings, a byte order mark, and edits elsewhere") {
  const auto ids_of = [](const std::string& text) {
    Texts ids;
    Unit unit = unit_of(text);
    for (const Requirement& requirement : logic::derive(unit, {&logic::criterion_named("mcdc")}))
      ids.push_back(requirement.id);
    return ids;
  };
  const Texts clean = ids_of("int f(int a) {\n  return a > 1 &&\n    a < 5;\n}\n");
  REQUIRE(clean.size() == 2);
  CHECK(ids_of("\xEF\xBB\xBFint f(int a) {\r\n  return a > 1 &&\r\n    a < 5;\r\n}") == clean);
  CHECK(ids_of("int other;\n\n\nint f(int a) {\n\ta++;\n\treturn a > 1 && /* caf\xE9 */ a < 5;\n}\n") ==
        clean);
}

TEST_CASE("bad sources are refused with their place and cause") {
  CHECK_THROWS_WITH(unit_of("int f(void) {\n  return missing;\n}"),
                    ContainsSubstring("unit.c:2:10: error: use of undeclared identifier"));
  std::string wide = "a == 0";
  for (std::size_t clause = 0; clause < kMaxClauses; ++clause) wide += fmt::format(" || a == {}", clause + 1);
  CHECK_THROWS_WITH(unit_of("int f(int a) { return " + wide + "; }"),
                    ContainsSubstring("unit.c:1:23: the predicate has 513 clauses"));
  CHECK_THROWS_AS(frontend::compile({.file = "no such file.c"}), InputError);
}

}  // namespace
}  // namespace logicov
