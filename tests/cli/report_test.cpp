// The formats of a report, in the hands of the programs that read them.
#include "desk.h"

namespace logicov {
namespace {

std::string exported(const Desk& desk, const std::string& format, const std::string& report = "out") {
  return desk.must({LOGICOV_PROGRAM, "report", report, "--format", format});
}

TEST_CASE("genhtml and xmllint read what is exported") {
  const Desk desk;
  desk.write("a&b.c", "int f(int x, int y) {\n  return x > 10 && x > 5 ? 7 / y : 0;\n}\n");
  desk.generate({"a&b.c"});
  desk.write("lcov.info", exported(desk, "lcov"));
  CHECK_THAT(desk.must({"genhtml", "--branch-coverage", "lcov.info", "-o", "lcov"}),
             ContainsSubstring("3 of 4 branches"));
  CHECK_THAT(exported(desk, "lcov-mcdc"),
             ContainsSubstring("MCDC:2,2,t,1,0,x > 10\nMCDC:2,2,f,1,0,x > 10\nMCDC:2,2,t,0,1,x > 5\n"));
  desk.write("cobertura.xml", exported(desk, "cobertura"));
  CHECK_THAT(
      desk.must({"xmllint", "--xpath",
                 "string(//class[@filename='a&b.c']//line[@number=2]/@condition-coverage)", "cobertura.xml"}),
      ContainsSubstring("75% (3/4)"));

  const nlohmann::json results = nlohmann::json::parse(exported(desk, "sarif"))["runs"][0]["results"];
  CHECK(results[0]["ruleId"] == "infeasible/mcdc");
  CHECK(results[0]["locations"][0]["physicalLocation"]["region"].size() == 4);
  const nlohmann::json log = nlohmann::json::parse(exported(desk, "sarif"));
  CHECK(log.contains("$schema"));
  for (const nlohmann::json& rule : log["runs"][0]["tool"]["driver"]["rules"]) {
    for (const char* part : {"shortDescription", "fullDescription", "help"})
      CHECK(rule.at(part).contains("text"));
  }
  CHECK_THAT(desk.read("cobertura.xml"), !ContainsSubstring("name=\"\""));
  CHECK(results.back()["ruleId"] == "undefined-behaviour");
  CHECK(results.back()["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "a%26b.c");
  CHECK_THAT(exported(desk, "csv"), ContainsSubstring("covered,x,x"));
}

TEST_CASE("a report with only the first release's fields opens in every format") {
  const std::string format = GENERATE("html", "markdown", "lcov", "lcov-mcdc", "cobertura", "sarif", "csv");
  CHECK_THAT(exported(Desk(), format, Desk::data("first_report.json")), ContainsSubstring("thermostat.c"));
}

TEST_CASE("two reports are compared by their requirements, so moved code is no change") {
  const Desk desk;
  const std::string kept = "int kept(int a) { return a > 0 ? 1 : 2; }\n";
  desk.write("unit.c", kept + "int f(int x) { return x > 5; }\n");
  desk.generate({"unit.c"});
  desk.shell("cp out/report.json old.json");
  const auto compared = [&] {
    return desk.must({LOGICOV_PROGRAM, "report", "out", "--baseline", "old.json", "--format", "markdown"});
  };
  CHECK_THAT(compared(), ContainsSubstring("Nothing has changed"));

  desk.write("unit.c",
             "int f(unsigned char y) {\n  int x = y & 1;\n  return x > 5;\n}\nint g(int a, int b) { return a "
             "/ b; }\n" +
                 kept);
  desk.generate({"unit.c", "--accept"});
  const std::string text = compared();
  CHECK_THAT(text, ContainsSubstring("| MC/DC | 2/2 (100.0%) | 1/2 (50.0%) | 1 | 0 | 0 |"));
  CHECK_THAT(text, ContainsSubstring("### No longer covered (2)\n\n- `unit.c:3`: In `f`, `x > 5` alone flips "
                                     "the result (mcdc) was covered, and is infeasible"));
  CHECK_THAT(text, ContainsSubstring("### New findings (1)"));
  CHECK_THAT(text, !ContainsSubstring("`kept`"));

  desk.generate({"unit.c", "--function", "kept"});
  CHECK_THAT(compared(), ContainsSubstring("The functions left out were none, and are `f`, `g`"));
  CHECK_THAT(desk.ends_with(2, {"report", "out", "--baseline", "unit.c"}),
             ContainsSubstring("unit.c: is not a logicov report"));
  CHECK_THAT(desk.must({LOGICOV_PROGRAM, "report", "out", "--baseline", Desk::data("first_report.json")}),
             ContainsSubstring("no longer in the report"));
}

TEST_CASE("a user's text stays text in Markdown") {
  const Desk desk;
  desk.write("unit.c",
             "int f(int* p, int d) {\n  if (d == 0) return *p / d;  // logicov-exclude: <b>@all</b> [x](y) | "
             "*\n  return 0;\n}\n");
  desk.generate({"unit.c"});
  CHECK_THAT(exported(desk, "markdown"), ContainsSubstring(R"(\<b\>\@<!-- -->all\</b\> \[x\](y) \| \*)"));
}

TEST_CASE("a report records its revision, and is the same in every checkout") {
  const Desk desk;
  desk.put("one/include/limit.h", "#define LIMIT 5\n");
  desk.put("one/unit.c", "#include \"limit.h\"\nint f(int x) { return x > LIMIT; }\n");
  desk.shell(R"(cd one; git init -q; git add .; git commit -qm first; git clone -q . ../two
logicov generate unit.c -o out -j 2 -- -I"$PWD/include"
cd ../two; logicov generate unit.c -o other --no-cache -- -I"$PWD/include"
cmp ../one/out/report.json other/report.json; cmp ../one/out/report.html other/report.html
grep -q $(git rev-parse HEAD) other/report.html
echo '#define LIMIT 6' >include/limit.h; logicov generate unit.c -o ../out -- -Iinclude)");
  const nlohmann::json run = nlohmann::json::parse(desk.read("out/report.json"))["run"];
  CHECK(run["changed_files"] == nlohmann::json{"include/limit.h"});
  CHECK(run["command"] == nlohmann::json{"logicov", "generate", "unit.c", "--", "-Iinclude"});
  CHECK_THAT(desk.read("two/other/report.json"), !ContainsSubstring(desk.path().string()));
}

TEST_CASE("a review holds while its function only moves, and lapses when that changes") {
  const Desk desk;
  const std::string function = "int f(unsigned char x) {\n  if (x > LIMIT) return 9;\n  return 1;\n}\n";
  desk.write("unit.c", "#define LIMIT 300\n" + function);
  desk.generate({"unit.c"});
  CHECK_THAT(desk.ends_with(2, {"review", "out", "unit.c:4", "--note", "x"}),
             ContainsSubstring("nothing infeasible"));
  desk.ends_with(0, {"review", "out", "./unit.c:3", "--note", "A \"wider\" type\nis planned", "--by", "QA"});
  CHECK_THAT(desk.read("out/report.html"), ContainsSubstring("reviewed by QA"));

  const auto review = [&](const std::string& source) {
    desk.write("unit.c", source);
    const nlohmann::json report = desk.generate({"unit.c", "--accept"});
    return report.contains("stale_reviews")                                ? "stale"
           : report["requirements"][0].at("review").contains("has_lapsed") ? "lapsed"
                                                                           : std::string("holds");
  };
  CHECK(review("#define LIMIT 300\n\n// Moved.\nint g(void) { return 0; }\n" + function) == "holds");
  CHECK(review("#define LIMIT 400\n" + function) == "lapsed");
  CHECK_THAT(desk.read("out/report.html"), ContainsSubstring("review lapsed"));
  desk.ends_with(0, {"review", "out", "unit.c:3", "--note", "Still so"});
  CHECK(review("#define LIMIT 400\n" + function) == "holds");
  CHECK(review("#define LIMIT 400\n" + boost::replace_first_copy(function, "9", "8")) == "lapsed");
  CHECK(review("#define LIMIT 200\n" + function) == "stale");

  desk.write("logicov-reviews.toml", "\n[[review]]\nfile = 'unit.c'\n");
  CHECK_THAT(desk.ends_with(2, {"generate", "unit.c", "-o", "out"}),
             ContainsSubstring("logicov-reviews.toml:2: this [[review]] needs"));
}

TEST_CASE("a review lapses when a declaration or an assumption behind it changes") {
  const Desk desk;
  const std::string source = R"(static const double kLimits[] = {35.0};
typedef char Level;
struct Flags { unsigned mode : 2; };
char buffer[8];
int f(double c, Level level, struct Flags flags, int n) {
  if (n > 100) return level + flags.mode + sizeof buffer + "a b"[1] + (c > kLimits[0]);
  return 0;
}
)";
  desk.write("unit.c", source);
  desk.generate({"unit.c", "--assume", "n <= 100"});
  desk.ends_with(0, {"review", "out", "unit.c:6", "--note", "The sensor ends at 100"});
  const auto has_lapsed = [&](const std::string& before, const std::string& after, const char* assumption) {
    desk.write("unit.c", boost::replace_first_copy(source, before, after));
    const nlohmann::json report = desk.generate({"unit.c", "--accept", "--assume", assumption});
    const nlohmann::json& dead = report["units"][0]["statements"][1];
    return dead.at("review").contains("has_lapsed");
  };
  CHECK_FALSE(has_lapsed("int f", "\nint f", "n <= 100"));
  CHECK(has_lapsed("int f", "int f", "n == 0"));
  for (const auto& [before, after] : std::map<std::string, std::string>{
           {"35.0", "5.0"}, {"char Level", "short Level"}, {": 2", ": 3"}, {"[8]", "[9]"}, {"a b", "a  b"}}) {
    INFO(after);
    CHECK(has_lapsed(before, after, "n <= 100"));
  }
  CHECK_THAT(desk.ends_with(0, {"report", "out", "--format", "markdown"}),
             ContainsSubstring("Its review has lapsed"));
}

TEST_CASE("a comparison names new dead code, skipped lines and failing tests") {
  const Desk desk;
  desk.write("unit.c", "int g;\nint f(void) {\n  return 1;\n}\nint h(void) { return 3; }\n");
  desk.generate({"unit.c"});
  desk.write("old.json", desk.read("out/report.json"));
  desk.write("unit.c",
             "int g;\nint f(void) {\n  return 2;\n  g = 1;\n}\n#if 0\nint h(void) { return 3; }\n#endif\n");
  std::ignore = desk.logicov({"generate", "unit.c", "-o", "out"});
  CHECK_THAT(desk.ends_with(0, {"report", "out", "--baseline", "old.json", "--format", "markdown"}),
             ContainsSubstring("dead code is now on line 4") && ContainsSubstring("and skips 1") &&
                 ContainsSubstring("Tests that fail"));
}

TEST_CASE("the self-test passes with a sound compiler, and fails with one that is not") {
  const Desk desk;
  desk.ends_with(
      0, {"self-test", "-o", "arm", "--compiler", "arm-none-eabi-gcc", "--", "-mcpu=cortex-m4", "-mthumb"});
  CHECK_THAT(desk.read("arm/self-test.md"),
             ContainsSubstring("self-test: passed") && ContainsSubstring("cortex-m4"));

  // It lays out structs in another way than it says.
  desk.put("bin/gcc",
           "#!/bin/sh\ncase \"$*\" in *machine_unit*) exec /usr/bin/gcc \"$@\" -fpack-struct;; esac\nexec "
           "/usr/bin/gcc \"$@\"\n");
  desk.shell("chmod +x bin/gcc");
  desk.ends_with(1, {"self-test", "-o", "host", "--compiler", "bin/gcc"});
  CHECK_THAT(desk.read("host/self-test.md"),
             ContainsSubstring("self-test: FAILED") && ContainsSubstring("FAILED: "));
  CHECK_THAT(desk.read("host/failures.log"), ContainsSubstring("FAIL Sizes."));
  CHECK_THAT(desk.ends_with(2, {"self-test", "-o", "none", "--compiler", "no-such-cc"}),
             ContainsSubstring("no such program"));
}

TEST_CASE("a location has the end of its text, and the file if that is not the unit's") {
  const Desk desk;
  desk.put("parts/test.inc", "\nif (b == 2) return 1;\n");
  desk.put("unit.c", "int f(int a, int b) {\n#include \"parts/test.inc\"\n  return a >\n 10;\n}\n");
  const nlohmann::json requirements = desk.generate({"unit.c"})["requirements"];
  CHECK(requirements[0]["line"] == 2);
  CHECK(requirements[0]["written_in"] ==
        nlohmann::json{
            {"file", "parts/test.inc"}, {"line", 2}, {"column", 5}, {"end_line", 2}, {"end_column", 11}});
  CHECK(requirements[1]["end_line"] == 4);
  CHECK(requirements[1]["end_column"] == 4);
}

}  // namespace
}  // namespace logicov
