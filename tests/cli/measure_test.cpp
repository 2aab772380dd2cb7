// The user's own tests are measured, topped up and judged by mutants.
#include <filesystem>

#include "desk.h"

namespace logicov {
namespace {

class Bench : public Desk {
 public:
  Bench() {
    std::filesystem::copy_file(sample("classroom.c"), path() / "classroom.c");
    write("gate.c", "int gate(int a, int b, int* c) {\n  return (a > 1 && b) || (c && *c > 5);\n}\n");
  }

  void compile(const std::string& criteria, Words words) const {
    words.insert(words.begin(), {"LOGICOV_CRITERIA=" + criteria, LOGICOV_PROGRAM});
    must(words);
  }

  /// Builds and runs a `main` that makes these calls.
  void call(const std::string& unit, const std::string& calls, const std::string& criteria = "mcdc") const {
    write("main.c",
          "#include <pthread.h>\n#include <stdlib.h>\n#include <unistd.h>\nint gate(int, int, int*), "
          "smaller(int, int), factorial(int);\n"
          "void* other(void* p) { gate(2, 1, p); return p; }\nint main(void) { " +
              calls + " }\n");
    compile(criteria, {"cc", "-O2", unit, "main.c", "-o", "mine"});
    std::filesystem::remove_all(path() / "traces");
    static_cast<void>(start({"LOGICOV_TRACE_DIR=traces", "./mine"}));
  }

  nlohmann::json report_of(Words words) const {
    words.insert(words.begin(), LOGICOV_PROGRAM);
    words.insert(words.end(), {"-o", "report", "--exclude", "main.c", "--budget", "3"});
    must(words);
    return nlohmann::json::parse(read("report/report.json"));
  }
  nlohmann::json measure(const std::string& function = "gate") const {
    return report_of({"measure", "traces", "--function", function});
  }

  [[nodiscard]] std::filesystem::path trace() const {
    return std::filesystem::directory_iterator(path() / "traces")->path();
  }
};

TEST_CASE("one call covers what the classroom says") {
  const Bench bench;
  bench.write("classroom.c", bench.read("classroom.c") + bench.read("gate.c"));
  bench.call("classroom.c", "smaller(1, 0); factorial(1);", "statement,branch,all-uses,boundary");
  const nlohmann::json smaller = bench.measure("smaller");
  CHECK(statuses(smaller, "statement") == "ccucc");
  CHECK(statuses(smaller, "branch") == "uc");
  CHECK(statuses(smaller, "boundary") == "uuc");
  CHECK(smaller["summary"]["all-uses"]["covered"] == 4);
  const nlohmann::json factorial = bench.measure("factorial");
  CHECK(statuses(factorial, "statement") + statuses(factorial, "branch") == "ccccc");
}

TEST_CASE("threads, forks and crashes lose nothing, and a trace does not grow") {
  const Bench bench;
  bench.call("gate.c",
             "pthread_t t; pthread_create(&t, 0, other, 0); pthread_join(t, 0); int c = 6; if (fork() == 0) "
             "{ gate(0, 0, &c); _exit(0); }"
             "for (int i = 0; i < 1000000; ++i) gate(2, 0, 0); gate(0, 0, 0); c = 0; gate(0, 0, &c); "
             "usleep(200000); abort();");
  CHECK(statuses(bench.measure(), "mcdc") == "cccc");
  CHECK(std::filesystem::file_size(bench.trace()) < 4000);
}

TEST_CASE("traces that cannot be used are refused by name") {
  const Bench bench;
  bench.call("gate.c", "gate(2, 1, 0);");
  const auto complaint = [&](const std::string& criterion) {
    const measure::BuildFolder::Outcome outcome =
        bench.logicov({"measure", "traces", "-o", "report", "--criterion", criterion});
    CHECK(outcome.status == 2);
    return outcome.output;
  };
  CHECK_THAT(complaint("ppc"), ContainsSubstring("not for `ppc`"));
  CHECK_THAT(complaint("mutation"), ContainsSubstring("logicov mutate"));
  bench.write("gate.c", bench.read("gate.c") + "\n");
  CHECK_THAT(complaint("mcdc"), ContainsSubstring("gate.c: has changed"));
  std::filesystem::resize_file(bench.trace(), std::filesystem::file_size(bench.trace()) - 3);
  CHECK_THAT(complaint("mcdc"), ContainsSubstring("cut short"));
}

TEST_CASE("a real run evaluates only harmless skipped clauses") {
  const Bench bench;
  bench.call("gate.c", "gate(2, 1, 0); gate(0, 0, 0);", "cc,pc");
  const nlohmann::json report = bench.measure();
  CHECK(statuses(report, "pc") == "cc");
  CHECK(statuses(report, "cc") == "ccccucuu");
  CHECK_THAT(report["requirements"][6]["reason"].get<std::string>(), ContainsSubstring("undecided"));
}

TEST_CASE("only the missing tests are written, and they pair with the user's own") {
  const Bench bench;
  bench.call("gate.c", "gate(2, 1, 0); gate(0, 0, 0);");
  CHECK(bench.logicov({"measure", "traces", "-o", "report", "--include", "gate.c", "--fail-under", "26"})
            .status == 1);
  const nlohmann::json report = bench.generate({"gate.c", "--have", "traces"});
  CHECK(report["tests"].size() == 3);
  CHECK_THAT(bench.read("out/gate_test.cpp"), ContainsSubstring("your mine"));

  bench.build(LOGICOV_PROGRAM ";cc", LOGICOV_PROGRAM ";c++", "");
  bench.must({"LOGICOV_TRACE_DIR=traces", "build/gate_test"});
  const nlohmann::json after = bench.report_of({"measure", "traces", "--fail-under", "100%"});
  CHECK_THAT(after["requirements"][3]["tests"][0].get<std::string>(), ContainsSubstring("Gate."));
}

TEST_CASE("an exclusion is shown apart, and flagged once it matches nothing") {
  const Bench bench;
  bench.write(
      "gate.c",
      "int gate(int a, int b, int* c) {\n  if (c) return 7; // logicov-exclude: only hardware does this\n"
      "  /* logicov-exclude(mcdc): outdated */\n  return a > 1;\n}\n");
  bench.call("gate.c", "gate(2, 1, 0); gate(0, 0, 0);");
  const nlohmann::json report = bench.report_of({"measure", "traces", "--fail-under", "100"});
  CHECK(statuses(report, "mcdc") == "uc");
  CHECK(report["summary"]["mcdc"]["excluded"] == 1);
  CHECK(report["requirements"][0]["exclusion"] == "only hardware does this");
  CHECK(report["exclusions"][1]["matches"] == 0);
}

TEST_CASE("a freestanding program fills a buffer") {
  const Bench bench;
  bench.compile("mcdc", {"cc", "-ffreestanding", "-DLOGICOV_BUFFER_SIZE=4096", "-c", "gate.c"});
  bench.write("dump.c",
              "#include <stdio.h>\nextern char logicov_buffer[]; int gate(int, int, int*);\nint main(void) { "
              "gate(2, 1, 0); gate(0, 0, 0); return fputs(logicov_buffer, stdout) < 0; }\n");
  bench.must({"gcc", "dump.c", "gate.o", "-o", "target"});
  bench.write("dumped", bench.must({"./target"}));
  CHECK(statuses(bench.report_of({"measure", "dumped"}), "mcdc") == "cuuu");
}

TEST_CASE("a CMake project is built in a folder of its own, and judged from ours") {
  const Bench bench;
  bench.write("CMakeLists.txt",
              "cmake_minimum_required(VERSION 3.20)\nproject(own C)\nenable_testing()\n"
              "add_executable(own main.c gate.c)\nadd_test(NAME own COMMAND own)\n");
  bench.write("main.c", "int gate(int, int, int*);\nint main(void) { return !gate(2, 1, 0); }\n");
  const nlohmann::json report = bench.report_of({"mutate", "."});
  CHECK(status_of_mutant(report, "a < 1") == "covered");
  CHECK(status_of_mutant(report, "a >= 1") == "unknown");
}

TEST_CASE("a survivor gets its test also where an optimised build has fewer mutants") {
  const Bench bench;
  bench.write("gate.c",
              "#include <ctype.h>\n#include <string.h>\nint gate(const char* s) { return tolower(*s) + "
              "strlen(s) > 99; }\n");
  bench.write("main.c", "int gate(const char*);\nint main(void) { return gate(\"A\"); }\n");
  bench.compile("mutation", {"cc", "-O2", "gate.c", "main.c", "-o", "mine"});
  const nlohmann::json report = bench.report_of({"mutate", "mine"});
  CHECK(!report["tests"].empty());
  CHECK_THAT(report.dump(), !ContainsSubstring("not reached"));
}

TEST_CASE("mutants survive until the classroom's tests are added") {
  const Bench bench;
  bench.write("tests.cpp", R"(#include <gtest/gtest.h>
extern "C" int smaller(int, int), factorial(int);
TEST(Few, Less) { EXPECT_EQ(smaller(0, 1), 0); }
TEST(Few, Same) { EXPECT_EQ(smaller(0, 0), 0); EXPECT_EQ(smaller(1, 1), 1); }
TEST(Few, One) { EXPECT_EQ(factorial(1), 1); }
TEST(More, Greater) { EXPECT_EQ(smaller(1, 0), 0); }
TEST(More, Three) { EXPECT_EQ(factorial(3), 6); }
TEST(Idle, Calls) { smaller(0, 1); smaller(1, 0); }
)");
  bench.compile("mutation", {"c++", "-x", "c", "classroom.c", "-x", "none", "tests.cpp", "-lgtest_main",
                             "-lgtest", "-o", "tests"});
  const auto mutate = [&](const std::string& filter) {
    bench.must({"GTEST_FILTER=" + filter, LOGICOV_PROGRAM, "mutate", "tests", "-o", "out", "--function",
                "smaller,factorial", "-j", "2", "--budget", "3"});
    return nlohmann::json::parse(bench.read("out/report.json"));
  };
  const auto fate_of_call = [](const nlohmann::json& report) {
    for (const nlohmann::json& requirement : report["requirements"]) {
      if (requirement["mutant"]["operator"] == "call" && requirement["mutant"]["replacement"] == "1")
        return requirement;
    }
    return nlohmann::json();
  };

  const nlohmann::json few = mutate("Few.*");
  CHECK(status_of_mutant(few, "x > y") == "covered");
  CHECK(status_of_mutant(few, "x != y") == "unknown");
  CHECK(status_of_mutant(few, "x < y") == "infeasible");
  CHECK_THAT(fate_of_call(few)["reason"].get<std::string>(), ContainsSubstring("survived; Factorial."));

  const nlohmann::json all = mutate("*");
  CHECK(status_of_mutant(all, "x != y") == "covered");
  CHECK(fate_of_call(all)["tests"][0] == "More.Three");
  CHECK(all["tests_that_kill_nothing"] == nlohmann::json::array({"Idle.Calls"}));
  CHECK(mutate("Idle.*")["summary"]["mutation"]["covered"] == 0);
}

}  // namespace
}  // namespace logicov
