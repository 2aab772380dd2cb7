// `measure` counts all that a build has compiled, as it was compiled, and other tools can read the result.
#include <fmt/format.h>

#include "desk.h"

namespace logicov {
namespace {

class TracedBuild : public Desk {
 public:
  void trace(const std::string& command) const {
    shell("logicov " + command + " -o program; LOGICOV_TRACE_DIR=traces ./program");
  }

  nlohmann::json measure(Words words = {}) const {
    words.insert(words.begin(),
                 {"measure", "traces", "-o", "report", "--budget", "2", "--exclude", "main.*"});
    ends_with(0, words);
    return nlohmann::json::parse(read("report/report.json"));
  }

  [[nodiscard]] std::string lcov() const { return ends_with(0, {"report", "report", "--format", "lcov"}); }
};

/// Each function with the first letter of its status.
std::string entries_in(const nlohmann::json& report) {
  std::string text;
  for (const nlohmann::json& one : report["requirements"]) {
    if (one["criterion"] == "function")
      text +=
          fmt::format("{}={} ", one["function"].get<std::string>(), one["status"].get<std::string>().front());
  }
  return text;
}

TEST_CASE("what tests show of a header adds up over its includers") {
  const TracedBuild build;
  build.write("window.h",
              "#include <ctype.h>\nstatic inline int inside(int v) { return tolower(v) >= 2 && v <= 8; }\n"
              "static inline int unused(unsigned char c) { return c > 255; }\n");
  build.write("low.c", "#include \"window.h\"\nint low(void) { return inside(0); }\n");
  build.write(
      "main.c",
      "#include \"./window.h\"\nint low(void);\nint main(void) { return low() + inside(9) + !inside(5); }\n");
  build.shell("logicov cc -O2 -c low.c");
  build.trace("cc main.c low.o");
  const nlohmann::json report = build.measure();
  CHECK(entries_in(report) == "low=c inside=c unused=u ");
  CHECK(statuses(report, "mcdc") == "cci");

  build.edit("window.h", "<= 8", "<= 9");
  CHECK_THAT(build.ends_with(2, {"measure", "traces", "-o", "report"}),
             ContainsSubstring("window.h was written last"));
}

TEST_CASE("a header-only library is measured by its instances, and its tests are not") {
  const TracedBuild build;
  build.write("ring.hpp", R"(template <class T> bool small(T v) { return v < 3; }
template <class T> bool idle(T v) { return v; }
template <class T> constexpr int width() { return sizeof(T) > 1 ? 2 : 1; }
static_assert(width<int>() == 2);
template <class T> concept Signed = requires(T v) { [](auto x) { return x < 0; }(v); };
static_assert(Signed<int>);
constexpr int kTable = [] { return width<char>(); }();
)");
  build.write("one.cpp",
              "#include <gtest/gtest.h>\n#include \"ring.hpp\"\nTEST(One, Int) { small(1), small(5); }\n");
  build.write("two.cpp",
              "// No gtest here.\n#include \"ring.hpp\"\nstatic bool seen = small(1.0) || small(1);\n");
  build.trace("c++ -std=c++20 one.cpp two.cpp -lgtest_main -lgtest");
  const nlohmann::json report = build.measure();
  CHECK(report["units"].size() == 1);
  CHECK(report["files_of_tests"] == nlohmann::json::array({"one.cpp"}));
  CHECK(entries_in(report) == "small<double>=c small<int>=c idle=u ");
  CHECK(statuses(report, "mcdc") == "uc");
}

TEST_CASE("each configuration of a function counts, with the flags of its build") {
  const TracedBuild build;
  build.write("door.c",
              "int same(int a) { return a > 0; }\nint NAME(int a) {\n#ifdef __SSE4_2__\n  return a > "
              "LIMIT;\n#endif\n}\n");
  build.write("main.c", "int same(int), enter(int);\nint main(void) { same(ARG); enter(ARG); enter(0); }\n");
  build.trace("cc -w -march=x86-64-v2 -DNAME=enter -DLIMIT=5 -DARG=9 door.c main.c");
  build.trace("cc -w -march=x86-64-v2 -DNAME=enter -DLIMIT=7 -DARG=-1 door.c main.c");
  const nlohmann::json report = build.measure();
  CHECK(report["summary"]["mcdc"]["covered"] == 2);
  CHECK(report["summary"]["mcdc"]["unknown"] == 1);
  CHECK_THAT(build.read("report/report.html"), ContainsSubstring("-DLIMIT=7"));
}

TEST_CASE("a source that no test links is a gap, with precompiled headers and through ccache too") {
  const TracedBuild build;
  build.write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.20)
project(fares C)
add_library(fares STATIC fare.c refund.c)
target_precompile_headers(fares PRIVATE shared.h)
add_executable(main main.c)
target_link_libraries(main fares)
)");
  build.write("shared.h", "static inline int young(int age) { return age < 16; }\n");
  build.write("fare.c", "int fare(int age) { return young(age); }\n");
  build.write("refund.c", "int refund(int delay) { return delay > 60; }\n");
  build.write("main.c", "int fare(int);\nint main(void) { return fare(20); }\n");
  build.shell(
      R"(export CCACHE_DIR=$PWD/cache CCACHE_SLOPPINESS=include_file_mtime,include_file_ctime,time_macros,pch_defines
for criteria in pc mcdc; do
  rm -rf build
  cmake -G Ninja -B build '-DCMAKE_C_COMPILER=logicov;cc' -DCMAKE_C_COMPILER_LAUNCHER=ccache -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
  LOGICOV_CRITERIA=$criteria cmake --build build
done
LOGICOV_TRACE_DIR=traces build/main)");
  CHECK(entries_in(build.measure()) == "fare=c refund=u young=c ");
  build.shell("find build -name '*.[oa]' -delete");
  CHECK(entries_in(build.measure({"-p", "build"})) == "fare=c refund=u young=c ");
  CHECK(entries_in(build.generate({"-p", "build", "--exclude", "main.c"})) == "fare=c refund=c young=c ");
}

TEST_CASE("a gate fails on sources that could not be measured, and old tests do not count") {
  const TracedBuild build;
  build.put("src/fare.c", "int fare(void) { return 2; }\n");
  build.put("src/refund.c", "int refund(void) { return 1; }\n");
  build.write("main.c", "int fare(void);\nint main(void) { return fare() - 2; }\n");
  build.trace("cc src/fare.c main.c");
  const auto gate = [&](int status, Words words) {
    words.insert(words.begin(), {"measure", "traces", "-o", "report", "--fail-under", "100"});
    return build.ends_with(status, words);
  };
  gate(0, {});
  gate(0, {"--include", "src/*", "--exclude", "refund.c"});
  CHECK_THAT(gate(1, {"--include", "src/*"}), ContainsSubstring("src/refund.c: was not built with probes"));
  CHECK_THAT(gate(1, {"--include", "fare.c", "--include", "scr/*"}),
             ContainsSubstring("scr/*: matches no file"));
  build.shell("rm program");
  CHECK_THAT(gate(1, {}), ContainsSubstring("the build is not here"));
  build.edit("main.c", "fare() - 2", "0");
  CHECK_THAT(gate(2, {"--include", "fare.c"}), ContainsSubstring("main.c: has changed"));
}

TEST_CASE("traces of another checkout are held against this one") {
  const TracedBuild build;
  build.put("first/include/quota.h", "#define QUOTA 100\n");
  build.put("first/src/quota.c", "#include \"quota.h\"\nint main(int n, char** v) { return n > QUOTA; }\n");
  build.shell(
      R"(mkdir first/build; cd first/build; logicov cc -I../include ../src/quota.c; LOGICOV_TRACE_DIR=../../traces ./a.out
cd ../..; cp -r first second; cd second; rm -r build
logicov measure ../traces -o report; grep -q '"file": "src/quota.c"' report/report.json
cd /; logicov report "$OLDPWD/report" --format lcov | grep -q "^SF:$OLDPWD/src/quota.c"; cd "$OLDPWD"
echo '#define QUOTA 0' >include/quota.h; ! logicov measure ../traces -o report)");
}

TEST_CASE("a trace of the first release is still read") {
  const TracedBuild build;
  build.write("door.c", "int door_opens(int speed, int key) { return speed == 0 && key; }\n");
  std::filesystem::copy(Desk::data("first.trace"), build.path() / "traces");
  CHECK(statuses(build.measure(), "mcdc") == "cu");
  CHECK_THAT(build.lcov(), ContainsSubstring("does not say which lines ran"));
}

TEST_CASE("exclusions reach macros, regions, patterns and lcov's markers, and nothing else") {
  const TracedBuild build;
  build.write("check.h",
              "// logicov-exclude: reviewed\n#define CHECK(c) \\\n  do { if (!(c)) return -1; } while (0)\n"
              "#define STEP(x) do { CHECK(x < 9); if (x > 7) return 7; } while (0)\n");
  build.write("gain.c", R"(#include <assert.h>
#include "check.h"
int gain(int x) {
  STEP(x);
  assert(x != 1);
  if (x == 2) return 2;  // LCOV_EXCL_LINE
  // logicov-exclude-start: never wired
  if (x == 3)
    return 3;
  // logicov-exclude-stop
  if (x == 4 /* debug */) return 4;
  // LCOV_EXCL_BR_START
  if (x == 5)
    return 5;
  // LCOV_EXCL_BR_STOP
  return x == 6;
}
)");
  build.write("main.c", "int gain(int);\nint main(void) { return gain(0); }\n");
  build.write("logicov.toml",
              "output = 'generated'\n[[exclusion]]\ntarget = 'assert'\nreason = 'reviewed'\n");
  build.write("list", "/\\bdebug\\b|#/ # only for debugging\r\n");
  build.trace("cc gain.c main.c");
  std::vector<int> open;
  for (const nlohmann::json report = build.measure({"--exclusions", "list"});
       const nlohmann::json& one : report["requirements"]) {
    if (one["criterion"] == "mcdc" && !one.contains("exclusion")) open.push_back(one["line"]);
  }
  CHECK(open == std::vector{4, 16});
  CHECK_THAT(build.lcov(), ContainsSubstring("DA:14,0") && !ContainsSubstring("DA:9,"));
  CHECK_THAT(build.ends_with(2, {"measure", "traces"}), ContainsSubstring("-o is required"));
  build.edit("gain.c", "// LCOV_EXCL_BR_STOP", "");
  CHECK_THAT(build.ends_with(2, {"generate", "gain.c"}),
             ContainsSubstring("gain.c:12: this region has no `LCOV_EXCL_BR_STOP`"));
}

TEST_CASE("the lines of an export are those of gcov") {
  const TracedBuild build;
  build.write("settle.c", R"(int total;
void settle(int amount) {
  total = amount;
  if (amount > 5) {
    total /= 2;
    *(volatile float*)64 = 0;
    goto done;
  }
  switch (amount) {
    case 0:
      total++;
    case 1:
      total++;
  }
done:
  total--;
}
)");
  build.write("main.c", "void settle(int);\nint main(void) { settle(0); }\n");
  build.trace("cc settle.c main.c");
  build.measure();
  const auto lines = [&](const std::string& folder) {
    return build.shell("logicov report " + folder + " --format lcov | sed -n 's/^DA://p'");
  };
  CHECK(lines("report") == build.shell(R"(gcc --coverage -c settle.c; gcc --coverage main.c settle.o; ./a.out
gcov -t settle.o | awk -F: '$1 !~ /-/ { print $2 + 0 "," ($1 + 0 > 0) }')"));
  build.generate({"settle.c", "--budget", "1"});
  CHECK(lines("out") == lines("report"));
}

TEST_CASE("what Clang builds, the stand-in builds") {
  const TracedBuild build;
  build.write("old.c",
              "int f(int n) { return n > 0 && undeclared(); }\n"
              "int g(int n) { __attribute__((musttail)) return f(n); }\n"
              "__attribute__((naked)) void h(void) { __asm__(\"ret\"); }\n");
  CHECK(build.shell("logicov cc -Wno-implicit-function-declaration -c old.c").empty());
  build.write("bare.c", "int f(int a, int b) { return a && b; }\nvoid _start(void) { f(1, 1); }\n");
  CHECK(build.shell("logicov cc -nostdlib -static bare.c").empty());
  CHECK(build
            .shell("LOGICOV_CRITERIA=mcdc,racc,all-uses logicov cc --target=thumbv6m-none-eabi -c bare.c\n"
                   "\"" LOGICOV_LLVM_TOOLS "/llvm-nm\" --undefined-only bare.o")
            .empty());

  std::string wide = "int main(int n, char** v) { return n == 0";
  for (int clause = 2; clause < 600; ++clause) wide += fmt::format(" || n == {}", clause);
  build.write("wide.c", wide + "; }\n");
  CHECK_THAT(build.shell("logicov cc wide.c -o wide; ./wide"), ContainsSubstring("will count as untested"));
}

TEST_CASE("mutants are judged as CTest judges them, and can delete nothing") {
  const TracedBuild build;
  build.write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.20)
project(fee C)
enable_testing()
add_executable(fee fee.c main.c)
add_test(NAME prepare COMMAND ${CMAKE_COMMAND} -E touch ready)
set_tests_properties(prepare PROPERTIES FIXTURES_SETUP files)
add_test(NAME prints COMMAND fee "${CMAKE_SOURCE_DIR}/precious")
set_tests_properties(prints PROPERTIES PASS_REGULAR_EXPRESSION "fee=21;" ENVIRONMENT PARCELS=7 FIXTURES_REQUIRED files)
add_test(NAME refuses COMMAND fee)
set_tests_properties(refuses PROPERTIES WILL_FAIL TRUE)
)");
  build.write("fee.c",
              "#include <stdio.h>\nint fee(int parcels) { return parcels * 3; }\n"
              "void tidy(const char* file, int full) {\n  if (full > 0) remove(file);\n}\n");
  build.write("main.c", R"(#include <stdio.h>
#include <stdlib.h>
int fee(int);
void tidy(const char*, int);
int main(int count, char** words) {
  if (count < 2 || remove("ready") != 0) return 1;
  tidy(words[1], 0);
  printf("fee=%d;\n", fee(atoi(getenv("PARCELS"))));
  return 3;
}
)");
  build.write("precious", "data");
  build.ends_with(0, {"mutate", ".", "-o", "out", "--exclude", "main.c", "--budget", "2"});
  CHECK(build.has("precious"));
  const nlohmann::json report = nlohmann::json::parse(build.read("out/report.json"));
  CHECK(status_of_mutant(report, "parcels + 3") == "covered");
  CHECK(status_of_mutant(report, "full >= 0") == "unknown");
}

}  // namespace
}  // namespace logicov
