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

constexpr const char* kToll = R"(#include <string.h>
enum kind { CAR, TRUCK };
struct vehicle { enum kind kind; int axles; };
int toll(int axles, int hour) {
  int price = 3;
  if (axles == 5 && hour > 21) {
    price =
        11;
  }
  switch (hour) {
    case 7:
    case 8: return 20;
  }
  return price;
}
int is_free(const struct vehicle* v, const char* pass) { return v->kind == TRUCK && strcmp(pass, "army") == 0; }
)";

TEST_CASE("any line of a function is answered with a call that reaches it") {
  const auto [line, call] =
      GENERATE(table<int, std::string>({{4, "toll(/*axles=*/0, /*hour=*/0);  // returns 3"},
                                        {7, "toll(/*axles=*/5, /*hour=*/22);  // returns 11"},
                                        {8, "toll(/*axles=*/5, /*hour=*/22);"},
                                        {9, "so this is about line 10"},
                                        {11, "/*hour=*/7);  // returns 20"}}));
  const Desk desk;
  desk.write("toll.c", kToll);
  CHECK_THAT(desk.ends_with(0, {"query", "toll.c:" + std::to_string(line)}), ContainsSubstring(call));
}

TEST_CASE("an answer has whole strings, enums by name, and both results of a mutant") {
  const Desk desk;
  desk.write("toll.c", kToll);
  CHECK_THAT(desk.ends_with(0, {"query", "toll.c:16"}),
             ContainsSubstring("\"army\"") && ContainsSubstring("CAR"));
  CHECK_THAT(desk.ends_with(0, {"query", "toll.c:8", "--criterion", "mutation"}),
             ContainsSubstring("The original returns 11; the mutant returns 12."));
}

TEST_CASE("typed calls are told what they cover, and what is missing") {
  const Desk desk;
  desk.write("toll.c", kToll);
  const std::string output =
      desk.ends_with(0, {"query", "toll.c", "--call", "toll(5, 23)", "--call", "int h = 2; toll(4, h + 1);"});
  CHECK_THAT(output,
             ContainsSubstring("`toll(5, 23)` returns 11") && ContainsSubstring("toll(4, h + 1)` returns 3"));
  CHECK_THAT(output, ContainsSubstring("covered by `toll(5, 23)` and") &&
                         ContainsSubstring("to pair with `toll(5, 23)`, add:\n      toll(/*axles=*/5"));
  CHECK_THAT(output, ContainsSubstring("mcdc                1        1") && !ContainsSubstring("is_free"));
  CHECK_THAT(desk.ends_with(0, {"query", "toll.c", "--call", "is_free(0, \"\")"}),
             ContainsSubstring("counts for nothing"));
  CHECK_THAT(desk.ends_with(2, {"query", "toll.c", "--call", "toll(5)"}), ContainsSubstring("--call:1:"));

  desk.write("box.c", "typedef struct { int w; } Box;\nint width(Box* b) { return b ? b->w : -1; }\n");
  CHECK_THAT(desk.ends_with(0, {"query", "box.c", "--call", "Box b{}; b.w = 7; width(&b);", "--call",
                                "int r = width(/*b=*/nullptr);", "--call", "assert(width(0) == -1)"}),
             ContainsSubstring("returns 7") && ContainsSubstring("returns -1"));

  desk.write("box.cpp",
             "struct Box { int n = 0; void put() { ++n; } bool full() const { return n > 1; } };\n");
  CHECK_THAT(desk.ends_with(0, {"query", "box.cpp", "--call", "Box b; b.put(); b.put(); b.full()"}),
             ContainsSubstring("returns true") && ContainsSubstring("missing"));
}

TEST_CASE("a line outside any function gets the nearest conditions, and another language a plain message") {
  const Desk desk;
  CHECK_THAT(desk.ends_with(2, {"query", Desk::sample("thermostat.c:15")}),
             ContainsSubstring("thermostat.c:20: in heater_on"));
  desk.write("Main.java", "class Main {}\n");
  desk.write("notes.txt", "int f(void);\n");
  for (const char* command : {"query", "graph"})
    CHECK_THAT(desk.ends_with(2, {command, "Main.java"}),
               ContainsSubstring("Main.java: is Java, and logicov reads only C and C++"));
  CHECK_THAT(desk.ends_with(2, {"generate", "notes.txt", "-o", "out"}),
             ContainsSubstring("is not named as a C or C++ file"));
}

}  // namespace
}  // namespace logicov
