#include <nlohmann/json.hpp>
#include <sstream>

#include "answers.h"
#include "catch.h"
#include "emit/report/table/output.h"

namespace logicov {
namespace {

using emit::document::Document;
using emit::document::Grid;
using emit::document::Sentence;
using nlohmann::json;

TEST_CASE("the text has the conditions, the rows, the pairs and the suite") {
  CHECK(emit::print_table(project::answer({"x > 10 and x > 5"}), emit::TableFormat::text) ==
        R"(Predicate: `x > 10 && x > 5`

Variables: `int x`

#  Clause  Determines the result when
-  ------  --------------------------
1  x > 10  x > 5
2  x > 5   x > 10

Truth table
===========

Row  x > 10  x > 5  Result  In suite  Input
---  ------  -----  ------  --------  ----------
1    T*      T*     T       yes       x = 11
2    T       F*     F                 impossible
3    F*      T      F       yes       x = 6
4    F       F      F                 x = 0

A star marks a clause that determines the result. A row is impossible if no values give it without undefined behaviour.

MC/DC requirements
==================

#  Requirement                      Met by      Candidates  The first 10
-  -------------------------------  ----------  ----------  -------------
1  `x > 10` alone flips the result  (1, 3)      2           (1, 3) (1, 4)
2  `x > 5` alone flips the result   infeasible  0

#  Infeasible requirement          Why
-  ------------------------------  --------------------------
2  `x > 5` alone flips the result  it needs an impossible row

Suite
=====

2 tests: TT, FT. It is proved that no suite is smaller.
)");
}

TEST_CASE("JSON has the documented fields") {
  const project::TableRequest request{.expression = "x > 10 && a",
                                      .criterion = "racc",
                                      .assumptions = {"a"},
                                      .other = "x > 9",
                                      .options = {.suite_to_check = {"TT"}}};
  json table = json::parse(emit::print_table(project::answer(request), emit::TableFormat::json));
  const auto is = [](const json& value, std::string_view text) { return value == json::parse(text); };
  CHECK(is(table["clauses"], R"(["x > 10", "a"])"));
  CHECK(is(table["tests"], R"(["TT", "FT"])"));
  CHECK(is(table["proved_smallest"], "true"));
  CHECK(is(table["variables"], R"({"x": "int"})"));
  CHECK(is(
      table["rows"][0],
      R"({"row": "TT", "result": true, "determining": [0, 1], "status": "possible", "input": {"x": "11"}})"));
  CHECK(is(table["rows"][1]["status"], R"("ruled-out")"));
  CHECK(is(table["requirements"][0]["candidates"], R"([["TT", "FT"]])"));
  CHECK(is(table["requirements"][1]["status"], R"("infeasible")"));
  CHECK(is(table["check"]["criteria"][0]["lacks"][0]["add"], R"(["FT"])"));
  CHECK(is(
      table["comparison"],
      R"({"other": "x > 9", "equal": false, "input": {"a": "true", "x": "10"}, "results": [false, true]})"));
}

TEST_CASE("a suite above its lower bound is not called smallest") {
  TruthTable table = project::answer({"a && b"});
  --table.lower_bound;
  CHECK_THAT(emit::print_table(table, emit::TableFormat::text),
             ContainsSubstring("without proving this smallest; no suite has fewer than 2 tests"));
  CHECK_THAT(emit::print_table(table, emit::TableFormat::json),
             ContainsSubstring(R"("proved_smallest": false)"));
}

TEST_CASE("Markdown escapes markup outside code, and bars within a table") {
  const Document document{Sentence{"<b>*[x]_& `a || <b>`"}, Grid{{"`a || b`"}, {{"T*|"}}}};
  CHECK(as_markdown(document) ==
        "\\<b\\>\\*\\[x\\]\\_\\& `a || <b>`\n\n"
        "| `a \\|\\| b` |\n| ---------- |\n| T\\*\\|      |\n");
}

TEST_CASE("CSV quotes its fields and starts no formula") {
  const Document document{Grid{{"`-x > 1`", "=1+1", "@a", "-"}, {{"`c == '\"'`", "a, b", "'a' < c", "+x"}}}};
  CHECK(as_csv(document) == "'-x > 1,'=1+1,'@a,-\n\"c == '\"\"'\",\"a, b\",''a' < c,'+x\n");
}

TEST_CASE("LaTeX runs nothing that the text holds") {
  CHECK(emit::document::as_latex({Sentence{"`\\input{a_b} % $#&` --"}}) ==
        "\\texttt{\\symbol{92}input\\symbol{123}a\\symbol{95}b\\symbol{125} \\% \\$\\#\\&} -{}-\n");
}

TEST_CASE("no character in a clause or a value breaks out of its cell") {
  std::string expression = R"(c == '\\' || c == '\'')";
  for (const char letter : std::string_view("`|\",&%{}<$"))
    expression += std::string(" || c == '") + letter + '\'';
  const TruthTable table = project::answer({.expression = expression, .declarations = {"char c"}});
  REQUIRE(table.suite.size() == 13);
  const auto each_line = [&](emit::TableFormat format, const auto& check) {
    std::istringstream text(emit::print_table(table, format));
    for (std::string line; std::getline(text, line);) {
      CAPTURE(line);
      check(line);
    }
  };
  const auto count = [](const std::string& line, char letter) { return std::ranges::count(line, letter); };
  // Each row of a grid has as many unescaped separators as its first.
  const auto same_columns = [&](emit::TableFormat format, char separator, std::string_view row_end) {
    std::optional<std::size_t> columns;
    each_line(format, [&](const std::string& line) {
      if (line.empty()) columns.reset();
      if (line.find(row_end) == std::string::npos) return;
      std::size_t separators = 0;
      for (std::size_t at = 1; at < line.size(); ++at)
        separators += line[at] == separator && line[at - 1] != '\\' ? 1 : 0;
      if (!columns) columns = separators;
      CHECK(separators == *columns);
    });
  };
  same_columns(emit::TableFormat::markdown, '|', " | ");
  same_columns(emit::TableFormat::latex, '&', " \\\\");
  each_line(emit::TableFormat::markdown, [&](const std::string& line) { CHECK(count(line, '`') % 2 == 0); });
  each_line(emit::TableFormat::latex,
            [&](const std::string& line) { CHECK(count(line, '{') == count(line, '}')); });
  each_line(emit::TableFormat::csv, [&](const std::string& line) { CHECK(count(line, '"') % 2 == 0); });
  CHECK(json::parse(emit::print_table(table, emit::TableFormat::json))["clauses"][4] == R"(c == '"')");
}

TEST_CASE("every format lists every criterion") {
  for (const emit::TableFormat format :
       {emit::TableFormat::text, emit::TableFormat::markdown, emit::TableFormat::csv,
        emit::TableFormat::latex, emit::TableFormat::json}) {
    const std::string printed = emit::print_criteria(logic::all_criteria(), format);
    for (const logic::Criterion& criterion : logic::all_criteria())
      CHECK_THAT(printed, ContainsSubstring(std::string(criterion.definition)));
  }
}

}  // namespace
}  // namespace logicov
