#include "measure/ctest.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include <nlohmann/json.hpp>
#include <set>

#include "model/error.h"

namespace logicov::measure {
namespace {

using Properties = std::map<std::string, nlohmann::json>;

struct ListedTest {
  std::string name;
  std::vector<std::string> words;
  Properties properties;

  [[nodiscard]] std::vector<std::string> list(const std::string& property) const {
    return properties.contains(property) ? properties.at(property).get<std::vector<std::string>>()
                                         : std::vector<std::string>{};
  }
};

/// The pattern with which CMake registers each test of GoogleTest's.
bool is_gtests_skip(const ListedTest& test) {
  return test.list("SKIP_REGULAR_EXPRESSION") == std::vector<std::string>{R"(\[  SKIPPED \])"};
}

/// Such a test passes if it exits with 0, so it can be run without the time that CTest takes to start.
bool is_plain(const ListedTest& test) {
  return !test.words.empty() && llvm::all_of(test.properties, [&](const auto& property) {
    return llvm::is_contained({"WORKING_DIRECTORY", "ENVIRONMENT", "TIMEOUT", "LABELS", "COST", "PROCESSORS",
                               "RUN_SERIAL", "RESOURCE_LOCK", "DEF_SOURCE_LINE"},
                              property.first) ||
           (property.first == "SKIP_REGULAR_EXPRESSION" && is_gtests_skip(test));
  });
}

/// The numbers of the test and of those that must run before it. CTest adds fixtures by itself.
void add_with_predecessors(const std::vector<ListedTest>& tests, std::size_t index,
                           std::set<std::size_t>& numbers) {
  if (!numbers.insert(index + 1).second) return;
  for (const std::string& name : tests[index].list("DEPENDS")) {
    const auto found = std::ranges::find(tests, name, &ListedTest::name);
    if (found != tests.end()) add_with_predecessors(tests, found - tests.begin(), numbers);
  }
}

TestCommand command_of(const std::vector<ListedTest>& tests, std::size_t index,
                       const std::filesystem::path& build) {
  const ListedTest& test = tests[index];
  const Properties& properties = test.properties;
  TestCommand command{.words = test.words, .folder = build, .name = test.name};
  command.is_exclusive = properties.contains("RUN_SERIAL") || properties.contains("RESOURCE_LOCK");
  if (properties.contains("WORKING_DIRECTORY"))
    command.folder = properties.at("WORKING_DIRECTORY").get<std::string>();
  if (is_plain(test)) {
    command.environment = test.list("ENVIRONMENT");
    command.may_skip = is_gtests_skip(test);
    if (properties.contains("TIMEOUT") && properties.at("TIMEOUT") > 0)
      command.seconds = properties.at("TIMEOUT").get<double>();
    return command;
  }
  std::set<std::size_t> numbers;
  add_with_predecessors(tests, index, numbers);
  command.words = {"ctest",
                   "--test-dir",
                   build.string(),
                   "--output-on-failure",
                   "--no-tests=error",
                   "-I",
                   fmt::format("0,0,0,{}", fmt::join(numbers, ","))};
  command.is_ctest = true;
  return command;
}

}  // namespace

std::string must_succeed(const BuildFolder::Outcome& outcome, const std::string& step) {
  if (!outcome.succeeded())
    throw InputError(fmt::format("{} fails with status {}:\n{}", step, outcome.status,
                                 llvm::StringRef(outcome.output).take_back(3000).rtrim().str()));
  return outcome.output;
}

void build_with_mutants(const std::filesystem::path& project, const std::filesystem::path& build,
                        const std::string& logicov, const std::vector<std::string>& cmake_flags,
                        unsigned threads) {
  const BuildFolder build_folder;
  const auto step = [&](const std::vector<std::string>& words, const std::string& what) {
    must_succeed(build_folder.run(words, kLongestStep,
                                  {"LOGICOV_CRITERIA=mutation",
                                   "LOGICOV_TRACE_DIR=" + build_folder / "unused", "CCACHE_DISABLE=1"}),
                 project.string() + ": " + what);
  };
  std::vector<std::string> configure{"cmake",
                                     "-S",
                                     project.string(),
                                     "-B",
                                     build.string(),
                                     "-DCMAKE_C_COMPILER=" + logicov + ";cc",
                                     "-DCMAKE_CXX_COMPILER=" + logicov + ";c++"};
  configure.insert(configure.end(), cmake_flags.begin(), cmake_flags.end());
  step(configure, "CMake");
  step({"cmake", "--build", build.string(), "--parallel", std::to_string(threads)}, "the build");
}

std::vector<TestCommand> tests_in_build(const std::filesystem::path& build) {
  const BuildFolder build_folder;
  const std::string listing =
      must_succeed(build_folder.run({"ctest", "--test-dir", build.string(), "--show-only=json-v1"},
                                    kLongestStep, {"LOGICOV_TRACE_DIR=" + build_folder / "unused"}),
                   "CTest");
  std::vector<ListedTest> tests;
  const auto json = nlohmann::json::parse(listing.substr(listing.find('{')));
  for (const nlohmann::json& entry : json.at("tests")) {
    ListedTest& test =
        tests.emplace_back(ListedTest{entry.at("name"), entry.value("command", std::vector<std::string>{})});
    for (const nlohmann::json& property : entry.value("properties", nlohmann::json::array()))
      test.properties[property.at("name")] = property.at("value");
  }
  std::vector<TestCommand> commands;
  for (std::size_t index = 0; index < tests.size(); ++index) {
    // A test that cleans up runs after those that need its fixture, and not by itself.
    if (!tests[index].properties.contains("DISABLED") &&
        !tests[index].properties.contains("FIXTURES_CLEANUP"))
      commands.push_back(command_of(tests, index, build));
  }
  return commands;
}

}  // namespace logicov::measure
