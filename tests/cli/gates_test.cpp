// Gates fail on whatever has changed, and on whatever they could not look at.
#include "desk.h"

namespace logicov {
namespace {

class Gate : public Desk {
 public:
  Gate() {
    write("menu.c",
          "void note(void), erase(void);\nint led, motor;\n"
          "int open_menu(int pressed) {\n  if (!pressed) return 0;\n  note();\n  led = 1;\n  return 1;\n}\n"
          "int wipe(int sure) {\n  if (sure) erase();\n  return motor;\n}\n");
  }

  std::string run(int status, Words words) const {
    words.insert(words.begin(), {"generate", "menu.c", "-o", "out", "--budget", "2"});
    return ends_with(status, words);
  }

  [[nodiscard]] std::size_t requirements() const {
    return nlohmann::json::parse(read("out/report.json"))["requirements"].size();
  }
};

TEST_CASE("the change gate fails, and fails again, until the change is accepted") {
  const Gate gate;
  CHECK_THAT(gate.run(1, {"--fail-on-change"}), ContainsSubstring("nothing to judge"));
  gate.run(0, {"--fail-on-change"});
  const auto [from, to, cause] = GENERATE(table<std::string, std::string, std::string>({
      {"note();", "note(); erase();", "call(stub.erase)"},
      {"led = 1;", "led = motor = 1;", "a new effect"},
      {"note();", "erase();", "no longer holds"},
      {"led = 1;", "motor = 1;", "no longer holds"},
      {"int pressed", "long pressed", "no longer fits"},
      {"return 1;", "for (;;) {}", "no longer fits"},
  }));
  gate.edit("menu.c", from, to);
  CHECK_THAT(gate.run(1, {"--fail-on-change"}), ContainsSubstring(cause));
  gate.run(1, {"--fail-on-change"});
  gate.run(0, {"--fail-on-change", "--accept"});
  gate.run(0, {"--fail-on-change"});
}

TEST_CASE("no edit of a test hides a change, and none is taken for one") {
  const Gate gate;
  gate.run(0, {});
  const auto [from, to] = GENERATE(table<std::string, std::string>({
      {"EXPECT_EQ(led, 1);", "ASSERT_EQ(led, 1) << \"REQ-1\";"},
      {"EXPECT_EQ(led, 1);", "EXPECT_LT(led, 2);"},
      {"pressed=*/1", "pressed=*/5"},
  }));
  gate.edit("out/menu_test.cpp", from, to);
  gate.shell("cp -r out copy; logicov generate menu.c -o copy --fail-on-change");
  gate.edit("menu.c", "led = 1", "led = 7");
  gate.run(1, {"--fail-on-change"});
  gate.run(1, {"--fail-on-change"});
  gate.run(0, {"--accept"});
  gate.run(0, {"--fail-on-change"});
}

TEST_CASE("code that has no requirement in this run counts against the gate") {
  const Gate gate;
  gate.write("two.cpp",
             "int f(int x) { return x > 1; }\ntemplate <class T> int idle(T x) { return x.size_of_part; }\n"
             "#ifdef BIG\nint big(int x) { return x > 2; }\n#endif\n");
  nlohmann::json commands;
  for (const std::string flag : {"", "-DBIG"})
    commands.push_back(
        {{"directory", gate.path()}, {"file", "two.cpp"}, {"command", "g++ -c two.cpp " + flag}});
  gate.write("compile_commands.json", commands.dump());
  const Words words{"generate", "-p", ".", "-o", "out", "--fail-under", "100", "--exclusions", "list"};
  gate.write("list", "");
  CHECK_THAT(gate.ends_with(1, words),
             ContainsSubstring("function is at 33.3%") && ContainsSubstring("`big` has code here"));
  gate.write("list", "big # reviewed\nidle # reviewed\n");
  gate.ends_with(0, words);
}

TEST_CASE("the change gate does not pass on tests that it could not compare") {
  const Gate gate;
  gate.run(0, {});
  CHECK_THAT(gate.run(2, {"--fail-on-change", "--earlier", "otu"}), ContainsSubstring("no such folder"));
  CHECK_THAT(gate.run(2, {"--fail-on-change", "--force"}), ContainsSubstring("cannot judge"));
  gate.edit("menu.c", "int pressed", "long pressed");
  gate.edit("menu.c", "return 1", "return 2");
  gate.shell(
      "logicov generate menu.c -o blind --shard 1/1; logicov generate menu.c -o part --shard 1/1 --earlier "
      "out");
  CHECK_THAT(gate.ends_with(2, {"merge", "blind", "-o", "out", "--fail-on-change"}),
             ContainsSubstring("--earlier"));
  gate.shell("logicov generate menu.c -o blind --shard 1/1");
  gate.ends_with(2, {"merge", "blind", "-o", "out", "--fail-on-change"});
  gate.ends_with(1, {"merge", "part", "-o", "out", "--fail-on-change"});
  gate.edit("menu.c", "long pressed", "short pressed");
  CHECK_THAT(gate.ends_with(2, {"merge", "part", "-o", "out"}),
             ContainsSubstring("menu.c: has changed since the shards"));
  gate.shell("rm -r out/.logicov-tests");
  CHECK_THAT(gate.run(2, {"--fail-on-change"}), ContainsSubstring(".logicov-tests/ is missing"));
}

TEST_CASE("a run since a revision sees all that a unit reads, and its flags") {
  const Gate gate;
  gate.write("menu.c", "#include <limit.h>\nint too_fast(int rpm) { return rpm > TOP + MARGIN; }\n");
  gate.put("board/limit.h", "#define TOP 10\n#define UNUSED 1\n");
  const std::string setup = GENERATE("", "echo board >.gitignore",
                                     "git -C board init -q; git -C board add .; git -C board commit -qm x");
  CAPTURE(setup);
  gate.shell("git init -q\n" + setup);
  const auto since = [&](int status, const std::string& margin) {
    gate.run(status,
             {"--since", "HEAD", "--fail-on-change", "--", "-isystem", "board", "-DMARGIN=" + margin});
  };
  gate.run(0, {"--", "-isystem", "board", "-DMARGIN=0"});
  gate.shell("git add . && git commit -qm x");
  gate.edit("board/limit.h", "UNUSED 1", "UNUSED 2");
  since(0, "0");
  CHECK(gate.requirements() == 0);
  since(1, "50");
  since(1, "50");
  gate.edit("board/limit.h", "TOP 10", "TOP 99");
  since(1, "0");
}

TEST_CASE("a run since a revision notices that another header is read") {
  const Gate gate;
  gate.write("menu.c", "#include <limit.h>\nint top(void) { return TOP; }\n");
  gate.put("one/limit.h", "#define TOP 1\n");
  gate.put("two/limit.h", "#define TOP 2\n");
  gate.shell(
      "git init -q; ln -s one board; logicov generate menu.c -o out -- -Iboard -Itwo; git add .; git commit "
      "-qm x");
  gate.shell(GENERATE("rm one/limit.h", "ln -sfn two board"));
  gate.run(1, {"--since", "HEAD", "--fail-on-change", "--", "-Iboard", "-Itwo"});
}

TEST_CASE("a run since a revision notices that a tested function is gone") {
  const Gate gate;
  gate.shell(
      "git init -q; logicov generate menu.c -o out; git add .; git commit -qm x; sed -i '/^int wipe/,$d' "
      "menu.c");
  gate.run(1, {"--since", "HEAD", "--fail-on-change"});
}

TEST_CASE("each criterion may have its own figure, and a gate needs something to judge") {
  const Gate gate;
  gate.write("menu.c", "int f(int x) {\n  if (x) *(volatile float*)64 = 0;\n  return 0;\n}\n");
  gate.run(0, {"--fail-under", "function=100,outcome=50%"});
  CHECK_THAT(gate.run(1, {"--fail-under", "0", "--fail-under", "MC/DC = 1"}),
             ContainsSubstring("mcdc is at 0.0%"));
  CHECK_THAT(gate.run(1, {"--fail-under", "case=100"}), ContainsSubstring("nothing to judge"));
  for (const char* bad : {"ppc=50", "mcdx=50", "99,5", "101", "nan", ""}) gate.run(2, {"--fail-under", bad});
  gate.write("logicov.toml", "[fail-under]\noutcome = 51\n");
  gate.run(1, {});
  gate.write("menu.c", "int x;\n");
  gate.run(1, {"--fail-under", "0"});
}

TEST_CASE("a pattern does not match the folders above the project") {
  const Gate gate;
  gate.put("tests/app/lib/a.c", "int a(int x) { return x > 1; }\n");
  gate.put("tests/app/tests/b.c", "int b(int x) { return x > 1; }\n");
  for (const std::string pattern : {"tests/*", "*/tests/*", "app/tests/", "b.c"})
    CHECK(gate.shell("cd tests/app; rm -rf out; logicov generate */*.c -o out --exclude '" + pattern +
                     "' >log; ls out/*_test.cpp") == "out/a_test.cpp\n");
}

TEST_CASE("a merge reads the configuration, and knows of the build's other sources") {
  const Gate gate;
  gate.write("other.c", "int other(int x) { return x > 1; }\n");
  nlohmann::json commands;
  for (const std::string file : {"menu.c", "other.c"})
    commands.push_back({{"directory", gate.path()}, {"file", file}, {"command", "gcc -c " + file}});
  gate.write("compile_commands.json", commands.dump());
  gate.write("logicov.toml", "output = 'out'\nbudget = 2\n");
  gate.shell("logicov generate menu.c -o part --shard 1/1; logicov merge part; test -e out/menu_test.cpp");
  CHECK_THAT(gate.ends_with(2, {"merge", "part", "-p", "."}), ContainsSubstring("other.c: is in the build"));
}

}  // namespace
}  // namespace logicov
