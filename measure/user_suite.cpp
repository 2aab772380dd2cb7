#include "measure/user_suite.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

#include <chrono>
#include <nlohmann/json.hpp>

#include "model/error.h"

namespace logicov {
namespace {

constexpr double kLongestStep = 6 * 3600;
/// Linux takes no longer variable.
constexpr std::size_t kMaxFilter = 120'000;

std::string must_succeed(const Workshop::Outcome& outcome, const std::string& step) {
  if (!outcome.succeeded())
    throw InputError(
        fmt::format("{} fails:\n{}", step, llvm::StringRef(outcome.output).take_back(3000).rtrim().str()));
  return outcome.output;
}

}  // namespace

std::vector<TestCommand> build_with_mutants(const Workshop& workshop, const std::filesystem::path& project,
                                            const std::string& logicov,
                                            const std::vector<std::string>& cmake_flags, unsigned threads) {
  const std::string build = workshop / "build";
  const auto step = [&](const std::vector<std::string>& words, const std::string& what) {
    return must_succeed(
        workshop.run(words, kLongestStep,
                     {"LOGICOV_CRITERIA=mutation", "LOGICOV_TRACE_DIR=" + workshop / "unused"}),
        project.string() + ": " + what);
  };
  std::vector<std::string> configure{"cmake",
                                     "-S",
                                     project.string(),
                                     "-B",
                                     build,
                                     "-DCMAKE_C_COMPILER=" + logicov + ";cc",
                                     "-DCMAKE_CXX_COMPILER=" + logicov + ";c++"};
  configure.insert(configure.end(), cmake_flags.begin(), cmake_flags.end());
  step(configure, "CMake");
  step({"cmake", "--build", build, "--parallel", std::to_string(threads)}, "the build");
  const std::string listing = step({"ctest", "--test-dir", build, "--show-only=json-v1"}, "CTest");

  // CTest runs each GoogleTest test alone, where one run of the program does for all.
  std::set<TestCommand> commands;
  const auto json = nlohmann::json::parse(listing.substr(listing.find('{')));
  for (const nlohmann::json& test : json.at("tests")) {
    TestCommand command{test.value("command", std::vector<std::string>{}), build};
    std::erase_if(command.words, [](const std::string& word) { return word.starts_with("--gtest_"); });
    for (const nlohmann::json& property : test.value("properties", nlohmann::json::array())) {
      if (property["name"] == "WORKING_DIRECTORY") command.folder = property["value"].get<std::string>();
    }
    if (!command.words.empty()) commands.insert(std::move(command));
  }
  if (commands.empty()) throw InputError(fmt::format("{}: CTest lists no test", project.string()));
  return {commands.begin(), commands.end()};
}

UserProgram::UserProgram(TestCommand command) : command_(std::move(command)) {
  const Workshop workshop;
  const auto start = std::chrono::steady_clock::now();
  const Workshop::Outcome outcome =
      workshop.run(command_.words, kLongestStep,
                   {"LOGICOV_TRACE_DIR=" + workshop.path().string(), "GTEST_COLOR=no"}, command_.folder);
  seconds_ = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  is_gtest_ = must_succeed(outcome, command_.words.front() + ": with no mutant, it").find("[==========]") !=
              std::string::npos;
  traces_.add(workshop.path());
}

UserProgram::Result UserProgram::run(Key mutant, const std::vector<std::string>& tests,
                                     std::optional<double> seconds) const {
  // What runs outside any test has the program's name, and may matter to all of them.
  std::string filter = llvm::join(tests, ":");
  if (filter.size() > kMaxFilter ||
      llvm::is_contained(tests, std::filesystem::path(command_.words.front()).filename().string()))
    filter = "*";
  const Workshop workshop;
  const Workshop::Outcome outcome = workshop.run(
      command_.words, seconds.value_or(1 + 5 * seconds_),
      {fmt::format("LOGICOV_MUTANT={:016x}", mutant), "GTEST_FILTER=" + filter, "GTEST_COLOR=no"},
      command_.folder);
  if (outcome.succeeded()) return {};

  Result result;
  std::string running;
  for (llvm::StringRef line : llvm::split(outcome.output, '\n')) {
    if (line.consume_front("[ RUN      ] ")) running = line.str();
    if (line.contains("[  FAILED  ] ") && !running.empty()) result.failed.push_back(running);
    if (line.contains("[  FAILED  ] ") || line.contains("[       OK ] ") || line.contains("[  SKIPPED ] "))
      running.clear();
  }
  const bool is_crash = outcome.status < 0 || outcome.status > 128 || !running.empty();
  result.kill = !result.failed.empty() ? Kill::assertion
                : outcome.timed_out()  ? Kill::timeout
                : is_crash             ? Kill::crash
                                       : Kill::assertion;
  result.is_whole = running.empty();
  if (!running.empty()) result.failed.push_back(running);
  if (result.failed.empty())
    result.failed =
        is_gtest_ ? std::vector{std::filesystem::path(command_.words.front()).filename().string()} : tests;
  return result;
}

}  // namespace logicov
