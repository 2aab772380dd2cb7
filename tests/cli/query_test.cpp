#include <set>

#include "desk.h"

namespace logicov {
namespace {

nlohmann::json ask(Words words) {
  words.insert(words.begin(), {LOGICOV_PROGRAM, "query", "--format", "json"});
  return nlohmann::json::parse(Desk().must(words));
}

TEST_CASE("a pair stands side by side with its difference marked") {
  const std::string output = Desk().must({LOGICOV_PROGRAM, "query", Desk::sample("thermostat.c:41")});
  CHECK_THAT(output, ContainsSubstring("* celsius    91 "));
  CHECK_THAT(output, ContainsSubstring("infeasible: `celsius > 35` is always true here"));
}

TEST_CASE("a row, an assumption and a count narrow and multiply the answers") {
  const nlohmann::json answer =
      ask({Desk::sample("thermostat.c:20"), "--row", "tt-", "--assume", "celsius > 50", "--count", "3"});
  std::set<nlohmann::json> distinct;
  for (const nlohmann::json& one : answer["requirements"].at(0)["rows"].at(0)["answers"]) {
    const int celsius = std::stoi(one["inputs"]["celsius"].get<std::string>());
    CHECK(celsius > 50);
    CHECK(celsius < std::stoi(one["inputs"]["settings.low"].get<std::string>()));
    distinct.insert(one["inputs"]);
  }
  CHECK(distinct.size() == 3);
}

TEST_CASE("what only an assumption rules out says so") {
  const nlohmann::json answer = ask({Desk::sample("thermostat.c:41"), "--assume", "celsius < 50"});
  CHECK_THAT(answer["requirements"][0]["reason"].get<std::string>(),
             ContainsSubstring("only under your assumption `celsius < 50`"));
}

TEST_CASE("each row is answered by the call that shows it") {
  const Desk desk;
  desk.write("idle.c",
             "static unsigned quiet;\nint sleeps(int busy) { quiet = busy ? 0 : quiet + 1;\n return quiet > "
             "3 && !busy; }\n");
  const nlohmann::json rows = ask({desk / "idle.c:3"})["requirements"].at(0)["rows"];
  CHECK(rows.at(0)["answers"].at(0)["outcome"] != rows.at(1)["answers"].at(0)["outcome"]);
}

TEST_CASE("mutants are killed under an assumption that zeros break") {
  const Desk desk;
  desk.write("cap.c", "int capped(int amount, int most) { return amount > most ? most : amount; }\n");
  const std::string letters =
      statuses(ask({desk / "cap.c", "--criterion", "mutation", "--assume", "most > 0"}), "mutation");
  CHECK(std::ranges::count(letters, 'c') > std::ssize(letters) / 2);
}

TEST_CASE("a line with no predicate gets the nearest ones") {
  const measure::BuildFolder::Outcome outcome = Desk().logicov({"query", Desk::sample("thermostat.c:22")});
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.output, ContainsSubstring("thermostat.c:20: in heater_on"));
}

}  // namespace
}  // namespace logicov
