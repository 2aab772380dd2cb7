#include <filesystem>

#include "desk.h"

namespace logicov {
namespace {

namespace fs = std::filesystem;

TEST_CASE("the report has the promised fields, and a second run gives the same bytes") {
  const Desk desk;
  const nlohmann::json report = desk.generate({Desk::sample("thermostat.c")});
  CHECK(report["version"] == 1);
  CHECK(statuses(report, "mcdc") == "cccccicc");
  const std::string tests = desk.read("out/thermostat_test.cpp");
  for (const nlohmann::json& requirement : report["requirements"]) {
    for (const char* field : {"id", "criterion", "file", "line", "column", "function", "status", "tests"})
      CHECK(requirement.contains(field));
    CHECK(requirement.contains("reason") == (requirement["status"] != "covered"));
    for (std::string name : requirement["tests"])
      CHECK_THAT(tests, ContainsSubstring("TEST(" + name.replace(name.find('.'), 1, ", ") + ")"));
  }
  CHECK(desk.generate({Desk::sample("thermostat.c")}) == report);
  CHECK(desk.read("out/thermostat_test.cpp") == tests);
}

TEST_CASE("an edited file is kept unless --force is given") {
  const Desk desk;
  const Words again{"generate", Desk::sample("thermostat.c"), "-o", "out"};
  REQUIRE(desk.logicov(again).status == 0);
  desk.write("out/thermostat_test.cpp", "// mine\n");
  const measure::BuildFolder::Outcome refusal = desk.logicov(again);
  CHECK(refusal.status == 2);
  CHECK_THAT(refusal.output, ContainsSubstring("thermostat_test.cpp: was edited"));
  CHECK(desk.read("out/thermostat_test.cpp") == "// mine\n");
  desk.generate({Desk::sample("thermostat.c"), "--force"});
  CHECK_THAT(desk.read("out/thermostat_test.cpp"), ContainsSubstring("TEST("));
}

TEST_CASE("bad input exits with 2, names its cause, and writes nothing") {
  const Desk desk;
  desk.write("broken.c", "int f(void) {\n  return 1 +;\n}\n");
  desk.write("fine.c", "int f(int x) { return x > 0; }\n");
  std::string wide = "int f(int *v) { return v[0]";
  for (int clause = 1; clause < 40; ++clause) wide += " && v[" + std::to_string(clause) + "]";
  desk.write("wide.c", wide + "; }\n");
  desk.write("utf16.c", std::string("\xFF\xFEi\0n\0t\0", 8));
  const auto [words, cause] = GENERATE(table<Words, std::string>({
      {{"broken.c"}, "broken.c:2:13: error: expected expression"},
      {{"absent.c"}, "absent.c: no such file"},
      {{"utf16.c"}, "UTF-16"},
      {{"fine.c", "--criterion", "mcdd"}, "mcdd"},
      {{"fine.c", "--function", "g"}, "defines no function `g`"},
      {{"fine.c", "--assume", "x >"}, "--assume"},
      {{"fine.c", "-p", "."}, "compile_commands.json"},
      {{"wide.c", "--criterion", "coc"}, "wide.c:1:24: coc needs 2^40 tests"},
  }));
  Words command{"generate", "-o", "out"};
  command.insert(command.end(), words.begin(), words.end());
  const measure::BuildFolder::Outcome outcome = desk.logicov(command);
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.output, ContainsSubstring(cause));
  CHECK_FALSE(fs::exists(desk / "out"));
}

TEST_CASE("flags can come from a compilation database") {
  const Desk desk;
  desk.write("unit.c", "int f(unsigned char x) { return x > TOP; }\n");
  desk.write("compile_commands.json", nlohmann::json::array({{{"directory", desk.path().string()},
                                                              {"file", "unit.c"},
                                                              {"command", "cc -O2 -DTOP=255 -c unit.c"}}})
                                          .dump());
  CHECK(statuses(desk.generate({"unit.c", "-p", "."}), "mcdc") == "i");
}

TEST_CASE("runs past a limit are unknown, with the limit as their cause") {
  const Desk desk;
  const auto [text, cause] = GENERATE(table<std::string, std::string>({
      {"int f(int x) { while (x == 3) {} return 0; }", "2,000,000 steps"},
      {"int f(int x) { return x == 3 ? f(x) + 1 : 0; }", "2,000 deep"},
      {"int f(int x) { if (x == 3) { char big[x << 28]; big[0] = 1; return big[0]; } return 0; }",
       "2 MiB of stack"},
      {"static char big[1 << 30]; int f(int x) { return x == 3 ? big[x] : 0; }", "64 MiB"},
  }));
  desk.write("unit.c", text);
  const nlohmann::json report = desk.generate({"unit.c", "--budget", "5"});
  REQUIRE(statuses(report, "mcdc") == "u");
  CHECK_THAT(report["requirements"][0]["reason"].get<std::string>(), ContainsSubstring(cause));
}

TEST_CASE("an interrupt writes what was found") {
  const Desk desk;
  desk.write("unit.c",
             "int f(unsigned long x) {\n"
             "  for (int round = 0; round < 9; round++) x = (x ^ x >> 31) * (x | 1);\n"
             "  return x == 0x123456789abcdef;\n"
             "}\n");
  desk.must({"timeout", "--preserve-status", "--signal=INT", "3", LOGICOV_PROGRAM, "generate", "unit.c", "-o",
             "out", "--budget", "500"});
  const nlohmann::json report = nlohmann::json::parse(desk.read("out/report.json"));
  CHECK(statuses(report, "mcdc") == "cu");
  CHECK(report["units"][0]["cut_short"] == true);
}

TEST_CASE("a second solver accepts each proof") {
  const Desk desk;
  desk.write("unit.c",
             "void g(void);\n"
             "int f(int x, unsigned char c, float r, int *p) {\n"
             "  if (x > 10 && x > 5) g();\n"
             "  if (c * 3 == 800 || (r < 1 && r > 2) || x + 1 < x) return 1;\n"
             "  *p = 4;\n"
             "  return *p == 5 || (r > 1 && r + 1 < 1);\n"
             "}\n");
  const nlohmann::json report =
      desk.generate({"unit.c", "--criterion", "mcdc,racc", "--proofs", "proofs", "--budget", "120"});
  int proofs = 0;
  for (const nlohmann::json& requirement : report["requirements"]) {
    if (requirement["status"] != "infeasible") continue;
    ++proofs;
    CHECK(desk.must({"cvc5", "proofs/" + requirement["proof"].get<std::string>()}) == "unsat\n");
  }
  CHECK(proofs >= 15);
}

}  // namespace
}  // namespace logicov
