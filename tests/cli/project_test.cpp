// Whole builds: units, headers, real code, configuration, workers and shards.
#include "desk.h"

namespace logicov {
namespace {

/// A build of three files, two of which have the same name and share a header.
class Project : public Desk {
 public:
  Project() {
    for (const char* folder : {"src", "lib", "build"}) std::filesystem::create_directory(path() / folder);
    write(
        "lib/limits.inc",
        "static inline int is_low(int level) { return level < 3; }\nint depth(int raw);\nint noise(void);\n");
    write("src/pump.c",
          "#include \"limits.inc\"\nint pump_runs(int raw, int on) { return on && is_low(raw) && depth(raw) "
          ">= 0; }\nint hums(void) { return noise() > 5; }\n");
    write("lib/pump.c",
          "#include \"limits.inc\"\nint depth(int raw) { return is_low(raw) ? 0 : raw; }\nint noise(void) { "
          "return 1; }\n");
    write("lib/table.c", "const int table[] = {1, 2};\n");
    describe({"src/pump.c", "lib/pump.c", "lib/table.c"});
  }

  void describe(const Words& files) const {
    nlohmann::json commands;
    for (const std::string& file : files)
      commands.push_back({{"directory", path() / "build"},
                          {"file", "../" + file},
                          {"command", "gcc -O2 -Wall -fconserve-stack -I../lib -c ../" + file}});
    write("build/compile_commands.json", commands.dump());
  }
};

std::string verdicts_in(const nlohmann::json& report, const std::string& function) {
  nlohmann::json part{{"requirements", nlohmann::json::array()}};
  std::ranges::copy_if(report["requirements"], std::back_inserter(part["requirements"]),
                       [&](const nlohmann::json& one) { return one["function"] == function; });
  return statuses(part, "mcdc");
}

TEST_CASE("a whole build gives one suite, in which a header counts once") {
  const Project project;
  const nlohmann::json report = project.generate({"-p", "build", "--real", "depth"});
  CHECK(report["units"].size() == 3);
  CHECK(verdicts_in(report, "is_low") == "c");
  CHECK(report["units"][0]["flags"] == Words{"-I../lib"});
  CHECK(verdicts_in(report, "pump_runs") == "cci");
  CHECK(verdicts_in(report, "hums") == "c");
  project.must({LOGICOV_CMAKE, "-G", "Ninja", "-S", "out", "-B", "suite"});
  project.must({LOGICOV_CMAKE, "--build", "suite"});
  project.must({"ctest", "--test-dir", "suite", "--no-tests=error"});
}

TEST_CASE("patterns choose files, real code and stubs") {
  const Project project;
  CHECK(project.generate({"-p", "build", "--include", "src/"})["units"].size() == 1);
  CHECK(project.generate({"-p", "build", "--include", "*.inc"})["units"][0]["file"] == "lib/limits.inc");
  CHECK(project.generate({"-p", "build", "--exclude", "src/*", "--exclude", "*.inc"})["units"][0]["file"] ==
        "lib/pump.c");
  CHECK(verdicts_in(project.generate({"-p", "build"}), "pump_runs") == "ccc");
  CHECK(verdicts_in(project.generate({"-p", "build", "--real", "*"}), "hums") == "i");
  CHECK(verdicts_in(project.generate({"-p", "build", "--real", "*", "--stub", "no*"}), "hums") == "c");
}

TEST_CASE("a file that does not compile stops no other") {
  const Project project;
  project.write("src/bad.c", "int f( {");
  project.describe({"src/pump.c", "src/bad.c", "src/gone.c"});
  const Desk::Outcome outcome = project.logicov({"generate", "-p", "build", "-o", "out"});
  CHECK(outcome.status == 2);
  const nlohmann::json report = nlohmann::json::parse(project.read("out/report.json"));
  CHECK(report["skipped"].size() == 2);
  CHECK(verdicts_in(report, "hums") == "c");
}

TEST_CASE("neither workers nor shards change a byte") {
  const Project project;
  project.must({LOGICOV_PROGRAM, "generate", "-p", "build", "-o", "one", "--no-cache"});
  project.must({LOGICOV_PROGRAM, "generate", "-p", "build", "-o", "many", "--no-cache", "-j", "4"});
  project.must({"diff", "-r", "one", "many"});
  project.must({"parallel", "--will-cite", "-q", LOGICOV_PROGRAM, "generate", "-p", "build", "-o",
                "shards/{}", "--shard", "{}/3", ":::", "1", "2", "3"});
  project.must({LOGICOV_PROGRAM, "merge", "shards/3", "shards/1", "shards/2", "-o", "merged"});
  project.must({"diff", "-r", "one", "merged"});

  const auto refusal = [&](Words shards) {
    shards.insert(shards.begin(), {"merge", "-o", "none"});
    const Desk::Outcome outcome = project.logicov(shards);
    CHECK(outcome.status == 2);
    return outcome.output;
  };
  CHECK_THAT(refusal({"shards/1", "shards/3"}), ContainsSubstring("shard 2/3 is missing"));
  CHECK_THAT(refusal({"shards/1", "shards/1"}), ContainsSubstring("both shard 1"));
  CHECK_THAT(refusal({"one"}), ContainsSubstring("is not the output"));
  project.must(
      {LOGICOV_PROGRAM, "generate", "-p", "build", "-o", "other", "--shard", "2/3", "--criterion", "pc"});
  CHECK_THAT(refusal({"shards/1", "other", "shards/3"}), ContainsSubstring("different runs"));
  project.write("other/shard.cbor", "\xa1");
  CHECK_THAT(refusal({"other"}), ContainsSubstring("is damaged"));
}

TEST_CASE("a suite keeps its name when a source of the same name comes") {
  const Project project;
  project.describe({"src/pump.c"});
  project.generate({"-p", "build"});
  const std::string before = project.read("out/pump_test.cpp");
  project.describe({"lib/pump.c", "src/pump.c"});
  project.generate({"-p", "build"});
  CHECK(project.read("out/pump_test.cpp") == before);
}

TEST_CASE("the configuration holds options, and flags override it") {
  const Project project;
  project.write("logicov.toml",
                "\xef\xbb\xbf"
                "build = 'build'\r\nOutput = 'elsewhere'\r\ncriteria = ['pc']\r\nbudget = 5\r\nreal = "
                "['noise']\r\nflags = '-DA -DB'\r\n"
                "[[unit]]\r\nmatch = 'src/*'\r\nassume = ['on']\r\n[[exclusion]]\r\ntarget = "
                "'nothing'\r\nreason = 'it is gone'\r\n");
  project.must({LOGICOV_PROGRAM, "generate"});
  CHECK(nlohmann::json::parse(project.read("elsewhere/report.json"))["summary"].contains("pc"));

  const nlohmann::json report = project.generate({"--criterion", "mcdc"});
  CHECK(!report["summary"].contains("pc"));
  CHECK(verdicts_in(report, "pump_runs") == "icc");
  CHECK(verdicts_in(report, "hums") == "i");
  CHECK(report["units"][0]["flags"].back() == "-DB");
  CHECK(report["exclusions"][0]["origin"] == "logicov.toml:10");
}

TEST_CASE("a bad configuration is refused with its line") {
  const auto [text, message] = GENERATE(table<std::string, std::string>(
      {{"\nbudgte = 3", "logicov.toml:2: unknown key `budgte`"},
       {"budget = 'long'", "logicov.toml:1: --budget"},
       {"\n\nbudget = ", "logicov.toml:3: "},
       {"[unit]\nmatch = '*'", "logicov.toml:1: write `[[unit]]`"},
       {"[[unit]]\nmatch = '*'\njobs = 2", "logicov.toml:3: unknown key `jobs`"},
       {"[[exclusion]]\ntarget = 'f'", "logicov.toml:1: an [[exclusion]] needs"},
       {"assume = ['nowhere > 0']", "`nowhere > 0` fits none of the files"}}));
  const Project project;
  project.write("logicov.toml", text);
  const Desk::Outcome outcome = project.logicov({"generate", "-p", "build", "-o", "out"});
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.output, ContainsSubstring(message));
  CHECK(!std::filesystem::exists(project.path() / "out"));
}

}  // namespace
}  // namespace logicov
