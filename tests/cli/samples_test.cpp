// The answers that the comments in samples/textbook.c give.
#include <set>

#include "desk.h"

namespace logicov {
namespace {

nlohmann::json textbook(const std::string& function, const std::string& criteria,
                        const std::string& assumption = "1") {
  return Desk().generate(
      {Desk::sample("textbook.c"), "--function", function, "--criterion", criteria, "--assume", assumption});
}

std::set<std::string> rows_of(const nlohmann::json& report, const std::string& criterion) {
  std::set<std::string> rows;
  for (const nlohmann::json& requirement : report["requirements"]) {
    for (const std::string row : requirement["rows"]) {
      if (requirement["criterion"] == criterion) rows.insert(row);
    }
  }
  return rows;
}

TEST_CASE("coc has a requirement for each row") {
  CHECK(statuses(textbook("either", "coc"), "coc") == "cccc");
  CHECK(statuses(textbook("chain", "coc"), "coc") == std::string(32, 'c'));
}

TEST_CASE("cc does not subsume pc, and nor does gacc") {
  const nlohmann::json both = textbook("both", "cc,pc", "a != b");
  CHECK(statuses(both, "cc") == "cccc");
  CHECK(statuses(both, "pc") == "ic");
  const nlohmann::json same = textbook("same", "gacc,pc,cacc", "a == b");
  CHECK(statuses(same, "gacc") == "cc");
  CHECK(statuses(same, "pc") == "ci");
  CHECK(statuses(same, "cacc") == "ii");
}

TEST_CASE("n clauses take n + 1 tests") {
  CHECK(textbook("gated", "racc")["tests"].size() == 4);
  CHECK(textbook("guarded", "racc")["tests"].size() == 4);
  CHECK(rows_of(textbook("chain", "racc"), "racc") ==
        std::set<std::string>{"TTTTT", "FTTTT", "TFTTT", "TTFTT", "TTTFT", "TTTTF"});
}

TEST_CASE("some clauses cannot be shown independent") {
  CHECK(statuses(textbook("redundant", "racc"), "racc") == "ci");
  CHECK(statuses(textbook("overlapping", "racc"), "racc") == "ci");
}

TEST_CASE("only coc has the row that tells || from ^") {
  CHECK(rows_of(textbook("either", "racc"), "racc") == std::set<std::string>{"FF", "TF", "FT"});
  CHECK(rows_of(textbook("either", "coc"), "coc").contains("TT"));
}

}  // namespace
}  // namespace logicov
