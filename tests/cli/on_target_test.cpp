// Tests in plain C and for Unity, on this machine and under emulators.
#include "desk.h"

namespace logicov {
namespace {

/// Builds `out` for its target, and runs it there.
Desk::Outcome run_on_target(const Desk& desk, const std::string& option = "-Wno-dev") {
  desk.must({LOGICOV_CMAKE, "-G", "Ninja", "-S", "out", "-B", "target", "--toolchain",
             desk / "out/toolchain.cmake", option});
  desk.must({LOGICOV_CMAKE, "--build", "target"});
  return desk.start({"ctest", "--test-dir", "target", "--no-tests=error", "-V"});
}

TEST_CASE("tests in C99 have stubs, endings, a heap and fresh static locals") {
  const Desk desk;
  desk.shell("cp " + Desk::data("plain.c") + " .");
  const nlohmann::json report = desk.generate({"plain.c", "--framework", "c"});
  check_all_covered(report);
  CHECK(report["tests"][0]["file"] == "plain_test.c");
  CHECK(report["tests"][0]["ran"] == "interpreted");
  desk.edit("out/plain_test.c", "#include \"plain_unit.h\"\n",
            "#include \"plain_unit.h\"\n\nTEST(Mine, Counts) {\n  EXPECT_EQ(next_ticket(), 0);\n  "
            "EXPECT_EQ(next_ticket(), 1);\n}\n");
  desk.build("gcc", "false", "-std=c99 -Wall -Wextra -Werror -fsanitize=address");
  CHECK_THAT(desk.must({"build/plain_test"}), ContainsSubstring("PASS Mine.Counts"));
  CHECK_THAT(desk.must({"nm", "build/plain_test"}), !ContainsSubstring(" fork"));

  const auto [from, to] =
      GENERATE(table<std::string, std::string>({{"exit(3)", "exit(4)"}, {"\"high\"", "\"low\""}}));
  desk.edit("plain.c", from, to);
  desk.must({LOGICOV_CMAKE, "--build", "build"});
  CHECK_THAT(desk.start({"build/plain_test"}).output, ContainsSubstring("FAIL "));
}

TEST_CASE("a suite passes on its target, and notices a change there") {
  const std::string compiler = GENERATE(as<std::string>(), kCortexM, kAvr, "powerpc-linux-gnu-gcc -O2",
                                        "arm-none-eabi-gcc -mcpu=cortex-m33 -O2");
  INFO(compiler);
  const Desk desk;
  desk.shell("cp " + Desk::data("plain.c") + " .");
  const nlohmann::json report = desk.generate_with(compiler, "plain.c", {"--framework", "c"});
  check_all_covered(report);
  const Desk::Outcome outcome = run_on_target(desk);
  INFO(outcome.output);
  CHECK(outcome.status == 0);
  for (const nlohmann::json& test : report["tests"])
    CHECK_THAT(outcome.output, ContainsSubstring("PASS " + test["name"].get<std::string>()));
  desk.edit("plain.c", "40000u", "40001u");
  CHECK(run_on_target(desk).status != 0);
}

TEST_CASE("a board's command loads each program, and a missing emulator is named") {
  const Desk desk;
  desk.shell("cp " + Desk::sample("firmware") + "/*.[ch] .");
  desk.write("load",
             "#!/bin/sh\necho \"loading $2 through $1\"\nexec qemu-system-arm -M mps2-an386 -display none "
             "-semihosting -kernel \"$2\"\n");
  desk.shell("chmod +x load");
  desk.generate_with(kCortexM, "flash.c", {"--framework", "c"});
  const Desk::Outcome outcome = run_on_target(desk, "-DLOGICOV_RUNNER=" + desk / "load" + ";probe0");
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.output, ContainsSubstring("through probe0"));
  desk.edit("flash.c", "0xCDEF89AB", "5");
  CHECK_THAT(run_on_target(desk).output,
             ContainsSubstring("effect 2 is not the listed one: WRITES(FLASH.KEY, 0x5)"));

  desk.edit("out/toolchain.cmake", "\"qemu-system-arm\"", "\"absent\"");
  CHECK_THAT(
      desk.start({LOGICOV_CMAKE, "-S", "out", "-B", "other", "--toolchain", desk / "out/toolchain.cmake"})
          .output,
      ContainsSubstring("package qemu-system-arm"));
}

TEST_CASE("verification runs the tests on their target, and a gate can demand that") {
  const Desk desk;
  desk.write("wrap.c", "int wraps(unsigned x) { return x + 1 == 0; }\n");
  const nlohmann::json report =
      desk.generate_with(kAvr, "wrap.c", {"--verify", "--require-target", "--fail-under", "100"});
  for (const nlohmann::json& test : report["tests"]) CHECK(test["ran"] == "target");
  CHECK(report["units"][0]["verified_with"]["compiler"] == "avr-gcc");
  CHECK(report["units"][0]["verified_with"]["runner"][0] == "simavr");
  CHECK_THAT(desk.read("out/report.html"), ContainsSubstring("on the target"));

  const Words command{"generate", "wrap.c", "-p", ".", "-o", "other", "--require-target"};
  CHECK_THAT(desk.ends_with(1, command), ContainsSubstring("have not run on the target"));
  Words silent = command;
  silent.insert(silent.end(), {"--verify", "--runner", "false"});
  CHECK_THAT(desk.ends_with(2, silent), ContainsSubstring("`false` printed no result"));
}

TEST_CASE("verification on the target vouches only for the tests as they are in the file") {
  const Desk desk;
  desk.write("limit.c", "int limit(int x) { return x > 9 ? 9 : x; }\n");
  desk.generate_with(kAvr, "limit.c", {"--framework", "c"});
  const auto verify = [&](int status, const std::string& framework = "c") {
    return desk.ends_with(status, {"generate", "limit.c", "-p", ".", "-o", "out", "--framework", framework,
                                   "--verify", "--require-target"});
  };
  const std::string assertion = "EXPECT_EQ(limit(/*x=*/10), 9);";
  SECTION("an added assertion runs") {
    desk.edit("out/limit_test.c", assertion, assertion + " EXPECT_EQ(limit(20), 9);");
    verify(0);
    desk.edit("out/limit_test.c", "limit(20), 9", "limit(20), 7");
    CHECK_THAT(verify(1), ContainsSubstring("fails on the target"));
  }
  SECTION("an added test runs") {
    desk.write("out/limit_test.c",
               desk.read("out/limit_test.c") + "\nTEST(Mine, Bad) { EXPECT_EQ(limit(1), 2); }\n");
    CHECK_THAT(verify(1), ContainsSubstring("Mine.Bad fails on the target"));
  }
  SECTION("an outdated expectation fails") {
    const std::string framework = GENERATE("c", "unity");
    desk.shell("rm -r out");
    verify(0, framework);
    desk.edit("limit.c", "? 9", "? 8");
    CHECK_THAT(verify(1, framework), ContainsSubstring("have not run on the target"));
  }
}

TEST_CASE("tests in C keep the user's edits, and show a change of behaviour") {
  const auto [framework, file, assertion, own] =
      GENERATE(table<std::string, std::string, std::string, std::string>(
          {{"c", "out/limit_test.c", "EXPECT_EQ(limit(/*x=*/10), 9);", "EXPECT_EQ(level, 0);"},
           {"unity", "out/test_limit.c", "TEST_ASSERT_EQUAL(9, limit(/*x=*/10));",
            "TEST_ASSERT_EQUAL(0, level);"}}));
  const Desk desk;
  desk.write("limit.c", "int level;\nint limit(int x) { return x > 9 ? 9 : x; }\n");
  const Words command{"generate", "limit.c", "-o", "out", "--framework", framework};
  desk.ends_with(0, command);
  desk.edit(file, assertion, assertion + "\n  " + own);
  desk.edit("limit.c", "? 9", "? 8");
  Words gated = command;
  gated.emplace_back("--fail-on-change");
  desk.ends_with(1, gated);
  gated.back() = "--accept";
  desk.ends_with(0, gated);
  CHECK_THAT(desk.read(file),
             ContainsSubstring(boost::replace_first_copy(assertion, "9", "8") + "\n  " + own));
}

TEST_CASE("a runner for Unity can include the test file's headers without defining anything") {
  const Desk desk;
  desk.shell("cp " + Desk::data("plain.c") + " .");
  desk.generate({"plain.c", "--framework", "unity"});
  desk.write("unity.h", "");
  desk.write("runner.c", "#include \"unity.h\"\n#include \"plain_unit.h\"\n#include \"logicov.h\"\n");
  CHECK(desk.shell("cc -c -I. -Iout runner.c && nm runner.o 2>/dev/null").empty());
}

TEST_CASE("C++ is refused for tests in C") {
  const Desk desk;
  desk.write("a.cpp", "bool f(int x) { return x > 0; }\n");
  CHECK_THAT(desk.ends_with(2, {"generate", "a.cpp", "-o", "out", "--framework", "c"}),
             ContainsSubstring("is C++"));
}

}  // namespace
}  // namespace logicov
