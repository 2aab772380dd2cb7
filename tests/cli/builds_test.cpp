// Fresh suites pass, and verdicts hold, however the user builds the code.
#include "cli/desk.h"

namespace logicov {
namespace {

/// One letter for each value of each condition on `line`: c, i or u.
std::string outcomes_on(const nlohmann::json& report, int line) {
  std::string letters;
  for (const nlohmann::json& requirement : report["requirements"]) {
    if (requirement["criterion"] == "outcome" && requirement["line"] == line)
      letters += requirement["status"].get<std::string>().front();
  }
  return letters;
}

nlohmann::json generated_with(const Desk& desk, const std::string& command, const std::string& text) {
  std::filesystem::remove_all(desk / "out");
  desk.write("unit.c", text);
  desk.write(
      "compile_commands.json",
      nlohmann::json::array(
          {{{"directory", desk.path()}, {"file", "unit.c"}, {"command", command + " -c unit.c -o unit.o"}}})
          .dump());
  return desk.generate({"-p", ".", "--budget", "3"});
}

}  // namespace

TEST_CASE("a fresh suite passes with either compiler, optimised and under sanitizers") {
  const Desk desk;
  const nlohmann::json report =
      desk.generate({Desk::data("builds.c"), "--budget", "6", "--", "-DSEPARATORS=\"a;[$<\""});
  CHECK(outcomes_on(report, 12) == "cc");
  CHECK(outcomes_on(report, 17) == "cc");
  CHECK(outcomes_on(report, 23) == "uc");
  CHECK(outcomes_on(report, 32) == "cc");
  CHECK(outcomes_on(report, 49) == "cc");
  CHECK(outcomes_on(report, 63) == "cc");
  CHECK(outcomes_on(report, 75) == "cu");
  for (const Words& build :
       {Words{"gcc", "g++", "-O2 -DNDEBUG"},
        Words{kClang, kClangCpp, "-fsanitize=address,undefined -fno-sanitize-recover=all"}}) {
    std::filesystem::remove_all(desk / "build");
    desk.build(build[0], build[1], build[2]);
    desk.must({"build/builds_test", "--gtest_shuffle", "--gtest_repeat=2"});
  }
}

TEST_CASE("a C++ test whose unit keeps memory passes under LeakSanitizer") {
  const Desk desk;
  desk.write("unit.cpp", "int* make(int value) { return value > 0 ? new int(value) : nullptr; }");
  check_all_covered(desk.generate({"unit.cpp"}));
  desk.build(kClang, kClangCpp, "-fsanitize=address");
  desk.must({"build/unit_test"});
}

TEST_CASE("the flags of a compile command keep their meaning") {
  const Desk desk;
  std::filesystem::create_directories(desk / "root/usr/include");
  desk.write("root/usr/include/board.h", "#define WIDE\n");
  const auto asking = [](const std::string& condition) {
    return "#if " + condition +
           "\n#define LIMIT 64\n#else\n#define LIMIT 8\n#endif\nint f(int n) { return n < LIMIT && n > 16; "
           "}\n";
  };
  for (const auto& [command, condition] : std::vector<std::pair<std::string, std::string>>{
           {"gcc -x c++", "defined __cplusplus"},
           {"ccache g++", "defined __cplusplus"},
           {"gcc -Wp,-MD,unit.d,-DWIDE", "defined WIDE"},
           {"g++ -fno-exceptions", "!defined __cpp_exceptions"},
           {"gcc -msse4.2 -fconserve-stack -Wall -O2", "defined __SSE4_2__"},
           {"gcc --sysroot root", "__has_include(<board.h>)"},
           {"gcc", "__GNUC__ > 5 && !defined __clang__"}}) {
    INFO(command);
    CHECK(statuses(generated_with(desk, command, asking(condition)), "mcdc").find('i') == std::string::npos);
  }
  check_all_covered(generated_with(desk, "gcc -Wno-error=implicit-function-declaration",
                                   "int f(void) { return g() > 0; }"));
}

TEST_CASE("a flag or a compiler that cannot be followed rules out the proofs that it could affect") {
  const Desk desk;
  const std::string text =
      "struct s { int bit : 1; };\n"
      "int f(struct s* p) { return p->bit == 1; }\n"
      "int g(float x) { return x < x; }\n"
      "int h(unsigned char c) { return c > 255; }\n";
  const auto mcdc_under = [&](const std::string& command) {
    return statuses(generated_with(desk, command, text), "mcdc");
  };
  CHECK(mcdc_under("gcc -O2 -fno-tree-vrp") == "iii");
  CHECK(mcdc_under("gcc -funsigned-bitfields") == "uii");
  CHECK(mcdc_under("gcc -ffast-math") == "iui");
  CHECK(mcdc_under("gcc -fsso-struct=big-endian") == "uuu");
  CHECK(mcdc_under("iccarm --cpu Cortex-M4 -e") == "uuu");
}

TEST_CASE("a proof holds under each command that compiles the file") {
  const Desk desk;
  desk.write("unit.c",
             "int f(int n) { return n < LIMIT && n > 16; }\nint g(unsigned char c) { return c > 255; }\n");
  nlohmann::json commands;
  for (const char* command : {"gcc -DLIMIT=8 -c unit.c", "gcc -DLIMIT=64 -c unit.c"})
    commands.push_back({{"directory", desk.path()}, {"file", "unit.c"}, {"command", command}});
  desk.write("compile_commands.json", commands.dump());
  CHECK(statuses(desk.generate({"-p", "."}), "mcdc") == "uui");
}

TEST_CASE("a proof in a header holds wherever the header is included") {
  const Desk desk;
  desk.write("limit.h",
             "static inline int f(int n) { return n < LIMIT && n > 16; }\n"
             "static inline int g(unsigned char c) { return c > 255; }\n");
  desk.write("narrow.c", "#define LIMIT 8\n#include \"limit.h\"\n");
  desk.write("wide.c", "#define LIMIT 64\n#include \"limit.h\"\n");
  nlohmann::json commands;
  for (const std::string file : {"narrow.c", "wide.c"})
    commands.push_back({{"directory", desk.path()}, {"file", file}, {"command", "gcc -c " + file}});
  desk.write("compile_commands.json", commands.dump());
  const nlohmann::json report = desk.generate({"-p", "."});
  CHECK(statuses(report, "mcdc") == "uui");
  CHECK_THAT(report.dump(), ContainsSubstring("where wide.c includes it"));
}

TEST_CASE("a test that would not compile is dropped alone") {
  const Desk desk;
  // GoogleTest's assertions take their operands by reference to const, so they pick the deleted operator.
  desk.write("unit.cpp",
             "enum class Mode { off, on };\n"
             "bool operator==(const Mode&, const Mode&) = delete;\n"
             "Mode mode(int level) { return level > 0 ? Mode::on : Mode::off; }\n"
             "int sign(int level) { return level < 0 ? -1 : 1; }\n");
  const nlohmann::json report = desk.generate({"unit.cpp"});
  CHECK(statuses(report, "mcdc") == "uc");
  CHECK_THAT(report.dump(), ContainsSubstring("its test would not compile"));
  desk.build();
  desk.must({"build/unit_test"});
}

TEST_CASE("a trace that meets what is proved infeasible is a fault of ours") {
  const Desk desk;
  desk.write(
      "unit.c",
      "int wraps(int x) { return x + 1 < x; }\nint main(void) { volatile int x = 2147483647; wraps(x); }\n");
  desk.must({LOGICOV_PROGRAM, "cc", "unit.c", "-o", "unit"});
  desk.must({"LOGICOV_TRACE_DIR=traces", "./unit"});
  const Desk::Outcome outcome = desk.logicov({"measure", "traces", "-o", "out"});
  CHECK(outcome.status == 3);
  CHECK_THAT(outcome.output, ContainsSubstring("which was proved infeasible"));
}

TEST_CASE("a real run shows no row where a skipped clause overflows") {
  const Desk desk;
  desk.write("unit.c",
             "int f(int x) { return x > 5 || x + 1 > 3; }\nint main(void) { f(2147483647); f(0); }\n");
  desk.must({"LOGICOV_CRITERIA=coc", LOGICOV_PROGRAM, "cc", "unit.c", "-o", "unit"});
  desk.must({"LOGICOV_TRACE_DIR=traces", "./unit"});
  desk.must({LOGICOV_PROGRAM, "measure", "traces", "-o", "out"});
  CHECK(statuses(nlohmann::json::parse(desk.read("out/report.json")), "coc") == "uiuc");
}

}  // namespace logicov
