// The output folder through failures, merges, partial runs and upgrades: nothing of the user's is lost.
#include <fmt/format.h>

#include <random>

#include "desk.h"

namespace logicov {
namespace {

constexpr const char* kOwnTest = "\nTEST(Mine, Shut) { EXPECT_FALSE(door_unit::door_opens(200, 1)); }\n";

class TwoSuites : public Desk {
 public:
  TwoSuites() {
    write("door.c", "int door_opens(int speed, int key) { return speed == 0 && key; }\n");
    write("lamp.c", "int lamp_on(int dark, int manual) { return dark || manual; }\n");
  }

  void add_own_test() const { write("out/door_test.cpp", read("out/door_test.cpp") + kOwnTest); }

  /// CTest's output.
  [[nodiscard]] std::string run_suite() const {
    build(kClang, kClangCpp);
    return start({"ctest", "--test-dir", "build", "--output-on-failure"}).output;
  }
};

TEST_CASE("whichever write fails, the run exits with 2 and loses nothing") {
  const TwoSuites desk;
  desk.must({"gcc", "-shared", "-fPIC", "-o", "failing.so", Desk::data("failing_writes.c")});
  desk.generate({"door.c", "--no-cache"});
  desk.add_own_test();
  desk.write("out/door_unit.h", desk.read("out/door_unit.h") + "// My note.\n");
  desk.write("door.c", desk.read("door.c") + "int door_locks(int speed) { return speed > 5; }\n");
  desk.shell("mv out before; cp -r before out");
  const bool forces = GENERATE(false, true);
  Words command{LOGICOV_PROGRAM, "generate", "door.c", "-o", "out"};
  if (forces) {
    // With all results in the cache, only the writes into the folder are left.
    command.insert(command.end(), {"--force", "--cache", "cache"});
    desk.must(command);
  }

  std::mt19937 random(forces ? 2 : 1);
  constexpr std::array kErrors{ENOSPC, EDQUOT, EIO};
  for (std::size_t number = 1;; ++number) {
    desk.shell("rm -rf out counter; cp -r before out");
    Words failing{"LD_PRELOAD=" + desk / "failing.so", "COUNTER=" + desk / "counter",
                  fmt::format("FAIL_AT={}", number),
                  fmt::format("FAIL_WITH={}", kErrors.at(random() % kErrors.size())),
                  fmt::format("FAIL_LASTS={}", random() % 2)};
    failing.insert(failing.end(), command.begin(), command.end());
    const measure::BuildFolder::Outcome outcome = desk.start(failing);
    CAPTURE(failing, outcome.output);
    if (desk.read("counter").size() < number) {
      CHECK(outcome.status == 0);
      CHECK(number > 20);
      break;
    }
    REQUIRE(outcome.status == 2);
    CHECK_THAT(outcome.output, ContainsSubstring("cannot write"));
    CHECK_THAT(desk.read("out/door_unit.h") + desk.read("out/.logicov-saved/1/door_unit.h"),
               ContainsSubstring("My note"));
    CHECK_THAT(
        desk.read("out/door_test.cpp") + (forces ? desk.read("out/.logicov-saved/1/door_test.cpp") : ""),
        ContainsSubstring(kOwnTest));
    CHECK(desk.shell("find out -name '.logicov-new-*'").empty());
    if (outcome.output.find("out/.logicov-tests") != std::string::npos) desk.must(command);
  }
}

TEST_CASE("a failed write to standard output exits with 2") {
  const TwoSuites desk;
  for (const char* command :
       {"generate door.c -o out", "report out --format csv", "table 'a && b'", "--help"})
    CHECK_THAT(desk.shell(fmt::format("logicov {} >/dev/full || echo status $?", command)),
               ContainsSubstring("standard output\nstatus 2"));
}

TEST_CASE("branches that regenerate and add different sources merge cleanly") {
  const TwoSuites desk;
  desk.shell(R"(git init -qb main; again() { logicov generate *.c -o out; git add .; git commit -qm "$1"; }
again first
git checkout -qb other
echo 'int door_locks(int speed) { return speed > 5; }' >>door.c
echo 'int horn(int key) { return key > 1; }' >horn.c
again second
git checkout -q main
echo 'int lamp_dims(int charge) { return charge < 20; }' >>lamp.c
echo 'int hood(int key) { return key > 2; }' >hood.c
again third
git merge --no-edit other
logicov generate *.c -o out --fail-on-change
git diff --exit-code
git status --porcelain | (! grep .)
test ! -e out/.logicov-saved)");
}

TEST_CASE("after a conflict in one suite, only its tests are left to the user") {
  const TwoSuites desk;
  desk.shell(
      R"(git init -qb main; again() { logicov generate door.c -o out; git add -f door.c out/*; git add out; git commit -qm "$1"; }
again first
git checkout -qb other
echo 'int door_locks(int speed) { return speed > 5; }' >>door.c
again second
git checkout -q main
sed -i '1i int door_beeps(int speed) { return speed > 9; }\n' door.c
again third
! git merge --no-edit other)");
  const std::string tests = desk.read("out/door_test.cpp");
  desk.write("out/door_test.cpp", tests + "<<<<<<< HEAD\n=======\n>>>>>>> other\n");
  CHECK_THAT(desk.ends_with(2, {"generate", "door.c", "-o", "out"}),
             ContainsSubstring("resolve this merge conflict"));
  desk.write("out/door_test.cpp", tests);
  check_all_covered(desk.generate({"door.c"}));
  CHECK(desk.read("out/door_test.cpp") == tests);
  CHECK(desk.shell("grep -rl '^<<<<<<<' out || true").empty());
}

TEST_CASE("suites stay in the build, follow a renamed source, and leave with a deleted one") {
  const TwoSuites desk;
  desk.put("more/lamp.c", "int other_lamp(int dark) { return dark > 1; }\n");
  desk.generate({"door.c", "lamp.c"});
  desk.add_own_test();
  CHECK_THAT(desk.ends_with(0, {"generate", "more/lamp.c", "-o", "out"}),
             ContainsSubstring("not in this report: door.c, lamp.c"));
  CHECK_THAT(desk.read("out/lamp_test.cpp"), ContainsSubstring("lamp_on("));
  CHECK_THAT(desk.ends_with(2, {"generate", "lamp.c", "-o", "out", "--framework", "catch2"}),
             ContainsSubstring("another framework"));

  desk.shell("mv door.c gate.c; rm -r more");
  const std::string summary = desk.ends_with(0, {"generate", "gate.c", "-o", "out"});
  CHECK_THAT(summary, ContainsSubstring("gate.c has the tests of door.c"));
  CHECK_THAT(summary, ContainsSubstring("lamp_2_test.cpp is no longer built"));
  const std::string output = desk.run_suite();
  for (const char* part : {"door.Mine.Shut", "lamp.LampOn", "100% tests passed"})
    CHECK_THAT(output, ContainsSubstring(part));
  CHECK_THAT(desk.must({"ctest", "--test-dir", "build", "--show-only=json-v1"}),
             ContainsSubstring("TIMEOUT"));
}

TEST_CASE("a folder's name is no pattern to the build") {
  const TwoSuites desk;
  desk.shell(
      "logicov generate door.c -o 'a [1]*?'; cmake -G Ninja -S 'a [1]*?' -B build; grep -q door_test "
      "build/build.ninja");
}

TEST_CASE("a folder of the first release keeps its suites and the user's edits") {
  const TwoSuites desk;
  std::filesystem::copy(Desk::data("first_folder"), desk.path() / "out",
                        std::filesystem::copy_options::recursive);
  const std::string tests = desk.read("out/door_test.cpp");
  REQUIRE_THAT(tests, ContainsSubstring("TEST(Mine, Shut)"));
  check_all_covered(desk.generate({"door.c", "--fail-on-change"}));
  CHECK(desk.read("out/door_test.cpp") == tests);
  const std::string output = desk.run_suite();
  for (const char* part : {"door.Mine.Shut", "lamp.LampOn", "100% tests passed"})
    CHECK_THAT(output, ContainsSubstring(part));
  desk.generate({"lamp.c", "--fail-on-change"});
  for (const char* gone : {"out/.logicov-saved", "out/.logicov-files.json", "out/.logicov-tests/index.json"})
    CHECK_FALSE(desk.has(gone));
}

TEST_CASE("a committed suite names a new call that would touch a file, and does not make it") {
  const TwoSuites desk;
  const bool is_cpp = GENERATE(false, true);
  const std::string file = is_cpp ? "tidy.cpp" : "tidy.c";
  desk.write("precious", "data");
  desk.write(file,
             fmt::format("#include <{}>\nint tidy(int full) {{\n  if (full) return 1;\n  return 0;\n}}\n",
                         is_cpp ? "filesystem" : "stdio.h"));
  desk.generate({file});
  desk.edit(file, "return 1;",
            fmt::format("return {}remove(\"{}\");", is_cpp ? "std::filesystem::" : "", desk / "precious"));
  is_cpp ? desk.build(kClang, kClangCpp) : desk.build();
  const measure::BuildFolder::Outcome outcome =
      desk.start({"ctest", "--test-dir", "build", "--output-on-failure"});
  CHECK(outcome.status != 0);
  CHECK_THAT(outcome.output, ContainsSubstring("remove`, for which these tests have no stub"));
  CHECK(desk.has("precious"));
}

}  // namespace
}  // namespace logicov
