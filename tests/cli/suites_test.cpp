// Generated suites are built and run.
#include <filesystem>

#include "desk.h"

namespace logicov {
namespace {

namespace fs = std::filesystem;

TEST_CASE("each kind of input is covered, holds natively under sanitizers, and passes with GCC") {
  const std::string stem = GENERATE("scalars", "memory", "state", "world");
  const Desk desk;
  check_all_covered(desk.generate({Desk::data(stem + ".c"), "--verify", "--budget", "120"}));
  desk.build();
  desk.must(
      {desk / ("build/" + stem + "_test"), "--gtest_shuffle", "--gtest_random_seed=3", "--gtest_repeat=2"});
}

TEST_CASE("the textbook criteria hold natively") {
  const Desk desk;
  check_all_covered(desk.generate({Desk::data("memory.c"), "--function", "untyped,mapped,checked",
                                   "--criterion", "racc,cc", "--verify", "--budget", "120"}));
}

TEST_CASE("a suite passes after its tree is moved, and fails once the code changes") {
  const Desk first;
  const Desk desk;
  fs::create_directory(first / "my $rc; dir");
  first.write("my $rc; dir/2 way.c", "int limit(int x) { return x > LIMIT && x < 20 ? LIMIT : x; }\n");
  first.generate({"my $rc; dir/2 way.c", "--", "-DLIMIT=(3 + 4)"});
  fs::rename(first / "out", desk / "out");
  fs::rename(first / "my $rc; dir", desk / "src");
  fs::create_directory_symlink("src", desk / "my $rc; dir");
  desk.build();
  desk.must({desk / "build/unit2_way_test"});

  desk.write("src/2 way.c", "int limit(int x) { return x > LIMIT && x <= 20 ? LIMIT : x; }\n");
  desk.must({LOGICOV_CMAKE, "--build", "build", "--clean-first"});
  CHECK(desk.start({desk / "build/unit2_way_test"}).status == 1);
}

TEST_CASE("tests that end their process keep their coverage") {
  const Desk desk;
  fs::copy_file(Desk::data("world.c"), desk / "world.c");
  desk.generate({"world.c", "--function", "strict"});
  const std::string tools = LOGICOV_LLVM_TOOLS;

  SECTION("with Clang") {
    desk.build(tools + "/clang", tools + "/clang++", "-fprofile-instr-generate -fcoverage-mapping");
    desk.must({"LLVM_PROFILE_FILE=%m.profraw", "build/world_test"});
    desk.must({"sh", "-c", "\"$0\" merge -o all.profdata ./*.profraw", tools + "/llvm-profdata"});
    const std::string lines =
        desk.must({tools + "/llvm-cov", "show", "build/world_test", "-instr-profile=all.profdata",
                   "-name=strict", "-show-branches=count"});
    CHECK_THAT(lines, ContainsSubstring("panic"));
    CHECK_THAT(lines.substr(lines.find("exit(3)")), !ContainsSubstring("True: 0"));
  }
  SECTION("with GCC") {
    desk.build("gcc", "g++", "--coverage");
    desk.must({"build/world_test"});
    const std::string lines = desk.must({"gcov", "--stdout", "--branch-probabilities", "--branch-counts",
                                         desk / "build/CMakeFiles/world_test.dir/world_unit.c.gcda"});

    const std::string strict = lines.substr(lines.find("int strict("));
    CHECK_THAT(strict, ContainsSubstring("taken 1"));
    CHECK_THAT(strict, !ContainsSubstring("taken 0"));
  }
}

TEST_CASE("a skeleton's tests are skipped until they are filled in") {
  const Desk desk;
  const nlohmann::json report = desk.generate({Desk::sample("thermostat.c"), "--skeleton"});
  std::string tests = desk.read("out/thermostat_test.cpp");
  tests.replace(tests.find("FILL_IN", tests.find("EXPECT_EQ(target_celsius(/*mode=*/MODE_ECO")), 7, "17");
  desk.write("out/thermostat_test.cpp", tests);
  desk.build();
  const std::string output = desk.must({"build/thermostat_test"});
  CHECK_THAT(output, ContainsSubstring("[  PASSED  ] 1 test."));
  CHECK_THAT(output,
             ContainsSubstring("[  SKIPPED ] " + std::to_string(report["tests"].size() - 1) + " tests"));
}

TEST_CASE("a linked file takes the place of a stub") {
  const Desk desk;
  desk.write("unit.c", "int scaled(int); int large(int x) { return scaled(x) == 42; }\n");
  desk.write("scale.c", "int offset(void); int scaled(int x) { return (x & 63) * 6 + (offset() & 0); }\n");
  check_all_covered(desk.generate({"unit.c", "--link", "scale.c", "--verify"}));
  CHECK_THAT(desk.read("out/unit_test.cpp"), ContainsSubstring("large(/*x=*/7), 1") &&
                                                 ContainsSubstring("EXPECT_EFFECTS(call(stub.offset))"));
}

TEST_CASE("state behind an incomplete type, a buffer that a stub fills, and a late field are all reached") {
  const Desk desk;
  desk.write("a.c",
             "struct hidden;\nstruct stream { struct hidden* state; char* in; unsigned left; char* out; "
             "unsigned room; };\n"
             "struct state { char* window; };\nvoid fetch(unsigned char* bytes, int count);\n"
             "int peek(struct stream* s) { struct state* own = (struct state*)s->state; return "
             "own->window[0] == 7; }\n"
             "int is_magic(void) { unsigned char head[24]; fetch(head, 24); return head[20] == 'E' && "
             "head[9] == 'L'; }\n"
             "int is_roomy(struct stream* s) {\n  char* last = s->in + (s->left - 5);\n  char* end = s->out "
             "+ (s->room - 257);\n  return *last == *end;\n}\n");
  check_all_covered(desk.generate({"a.c", "--verify"}));
}

TEST_CASE("a file that includes itself has the functions of each inclusion") {
  const Desk desk;
  desk.write("a.c",
             "#ifndef NAME\n#define NAME low\n#define BOUND 1\n#include \"a.c\"\n#undef NAME\n#undef "
             "BOUND\n#define NAME high\n#define BOUND 9\n#include \"a.c\"\n"
             "#else\nint NAME(int x) { return x > BOUND; }\n#endif\n");
  const nlohmann::json report = desk.generate({"a.c", "--verify", "--assume", "x >= 0"});
  CHECK(statuses(report, "mcdc") == "cc");
  CHECK(report["requirements"][0]["line"] == 11);
  CHECK(report["units"][0]["skipped_lines"].empty());
}

TEST_CASE("two strings that must be apart are not written as one literal") {
  const Desk desk;
  desk.write("a.c", "int is_copy(const char* a, const char* b) { return *a == *b && a != b; }\n");
  check_all_covered(desk.generate({"a.c", "--verify"}));
}

TEST_CASE("no test depends on whether one object follows another") {
  const Desk desk;
  const std::string step = GENERATE("4", "5", "-1");
  desk.write("a.c", "static char a[4], b[4];\nint touch(void) { char* volatile p = a; return p + " + step +
                        " == b; }\n");
  CHECK(desk.generate({"a.c"})["tests"].empty());
}

}  // namespace
}  // namespace logicov
