#include "project/self_test/trial.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Program.h>

#include <boost/algorithm/string/replace.hpp>

#include "emit/report/scope.h"
#include "emit/tests/toolchain_files.h"
#include "measure/build_folder.h"
#include "model/error.h"
#include "project/test_output.h"

namespace logicov::project {
namespace {

std::string program_named(const std::string& name) {
  const llvm::ErrorOr<std::string> path = llvm::sys::findProgramByName(name);
  if (!path || !llvm::sys::fs::can_execute(*path)) throw InputError(name + ": no such program");
  return std::filesystem::absolute(*path).string();
}

bool is_skipped(const emit::stored::Unit& unit, std::uint32_t line) {
  return std::ranges::any_of(emit::stored::list_in(*unit.json, "skipped_lines"),
                             [&](const auto& range) { return range.at(0) < line && line < range.at(1); });
}

CheckResult check_verdicts(const SelfTestCase& subject, const emit::stored::Unit& unit) {
  std::map<std::uint32_t, std::vector<std::string>> seen;
  for (const emit::stored::Requirement* requirement : unit.under("mcdc"))
    seen[requirement->line].push_back(requirement->status);
  std::set<std::uint32_t> findings;
  for (const auto* finding : unit.findings) findings.insert(finding->value("line", 0U));
  for (const std::uint32_t line : findings) seen[line].emplace_back("finding");

  std::map<std::uint32_t, std::vector<std::string>> answers = subject.answers();
  std::erase_if(answers, [&](const auto& entry) { return is_skipped(unit, entry.first); });
  for (const auto& [line, words] : seen) answers[line];
  const auto allows = [](const std::string& answer, const std::string& status) {
    return answer == status || (answer == "feasible" && (status == "covered" || status == "unknown"));
  };
  std::size_t count = 0;
  for (const auto& [line, words] : answers) {
    if (!std::ranges::equal(words, seen[line], allows))
      return {false, fmt::format("line {} gives [{}], but the answer is [{}]", line,
                                 fmt::join(seen[line], " "), fmt::join(words, " "))};
    count += words.size();
  }
  return {true, fmt::format("{0} of {0} as known", count)};
}

class Trial {
 public:
  Trial(std::span<const SelfTestCase> cases, const SelfTestRequest& request)
      : request_(request),
        is_cpp_(cases.front().is_cpp()),
        compiler_(program_named(is_cpp_ ? request.cpp_compiler : request.compiler)),
        cmake_(program_named("cmake")) {
    for (const SelfTestCase& subject : cases) result_.cases.push_back({subject});
    std::vector<std::string> command = request.flags;
    command.insert(command.begin(), std::filesystem::path(compiler_).filename().string());
    result_.compiler = emit::stored::command_line_of(command);
    result_.version = llvm::StringRef(run({compiler_, "--version"}).output).split('\n').first.str();
  }

  TrialResult run() && {
    if (!generate()) return fail(&CaseResult::verdicts, "logicov failed");
    const auto report = nlohmann::ordered_json::parse(folder_.read("tests/report.json"));
    const std::vector<emit::stored::Unit> units = emit::stored::units_of(report);
    const auto unit_of = [&](const CaseResult& one) -> const emit::stored::Unit& {
      return *std::ranges::find(units, one.subject.file, &emit::stored::Unit::name);
    };
    if (units.size() != result_.cases.size()) return fail(&CaseResult::verdicts, "the report lacks a case");
    for (CaseResult& one : result_.cases) one.verdicts = check_verdicts(one.subject, unit_of(one));

    if (!configure(units.front()) || !build()) return fail(&CaseResult::tests, "the tests do not build");
    const TestOutput output = run_tests(true);
    for (CaseResult& one : result_.cases) {
      const auto names = std::views::keys(unit_of(one).tests);
      const std::size_t passed =
          std::ranges::count_if(names, [&](const std::string& name) { return output.has_passed(name); });
      one.tests = {passed != 0 && passed == names.size(), fmt::format("{} of {} pass", passed, names.size())};
    }

    for (const CaseResult& one : result_.cases)
      folder_.write(one.subject.file,
                    boost::replace_last_copy(std::string(one.subject.source), one.subject.fault.first,
                                             one.subject.fault.second));
    if (!build()) return fail(&CaseResult::fault, "the tests do not build");
    const TestOutput changed = run_tests(false);
    for (CaseResult& one : result_.cases) {
      const std::size_t failed =
          std::ranges::count_if(std::views::keys(unit_of(one).tests), [&](const std::string& name) {
            return output.has_passed(name) && changed.failures.contains(name);
          });
      one.fault = {failed != 0, "caught by " + emit::counted(failed, "test")};
    }
    return std::move(result_);
  }

 private:
  [[nodiscard]] measure::BuildFolder::Outcome run(const std::vector<std::string>& words) const {
    constexpr double kSeconds = 3600;
    return folder_.run(words, kSeconds, {}, folder_.path());
  }

  bool logged(const measure::BuildFolder::Outcome& outcome) {
    if (!outcome.succeeded())
      result_.log += boost::replace_all_copy(outcome.output, folder_.path().string(), ".");
    return outcome.succeeded();
  }

  TrialResult fail(CheckResult CaseResult::* check, const std::string& why) {
    for (CaseResult& one : result_.cases) one.*check = {false, why};
    return std::move(result_);
  }

  bool generate() {
    nlohmann::json database;
    for (const CaseResult& one : result_.cases) {
      folder_.write(one.subject.file, one.subject.source);
      std::vector<std::string> words = request_.flags;
      words.insert(words.begin(), compiler_);
      words.insert(words.end(), {"-c", one.subject.file});
      database.push_back({{"directory", folder_.path()}, {"file", one.subject.file}, {"arguments", words}});
    }
    folder_.write("compile_commands.json", database.dump());
    // The searches end by themselves long before this budget, so a slow machine gives the same answers.
    return logged(run({self_, "generate", "-p", ".", "-o", "tests", "--no-cache", "--budget", "120",
                       "--framework", is_cpp_ ? "gtest" : "c"}));
  }

  bool configure(const emit::stored::Unit& unit) {
    std::vector<std::string> words{cmake_,  "-G", "Unix Makefiles", "-S",
                                   "tests", "-B", "build",          "-DLOGICOV_PROGRAM=" + self_};
    const std::string toolchain = fmt::format("tests/{}", emit::kToolchainName);
    result_.target = emit::stored::target_of(unit);
    if (std::filesystem::exists(folder_ / toolchain)) {
      std::vector<std::string> runner = request_.runner;
      if (!runner.empty()) runner.front() = program_named(runner.front());
      words.insert(words.end(), {"--toolchain", folder_ / toolchain,
                                 fmt::format("-DLOGICOV_RUNNER={}", fmt::join(runner, ";"))});
      result_.target += runner.empty()
                            ? ", under an emulator"
                            : fmt::format(", through `{}`", emit::stored::command_line_of(request_.runner));
    } else if (unit.json->contains("target") || !request_.runner.empty()) {
      throw InputError(
          fmt::format("`{}`: only tests in C can run on another target, and only if its cross-compiler is "
                      "given with --compiler",
                      result_.compiler));
    } else {
      const char* language = is_cpp_ ? "CXX" : "C";
      words.insert(words.end(), {fmt::format("-DCMAKE_{}_COMPILER={}", language, compiler_),
                                 fmt::format("-DCMAKE_{}_FLAGS={}", language,
                                             emit::stored::command_line_of(request_.flags))});
    }
    return logged(run(words));
  }

  bool build() { return logged(run({cmake_, "--build", "build"})); }

  TestOutput run_tests(bool must_pass) {
    const measure::BuildFolder::Outcome outcome = run({cmake_, "-E", "chdir", "build", "ctest", "-V"});
    if (must_pass) logged(outcome);
    TestOutput output;
    output.read(outcome.output);
    return output;
  }

  const SelfTestRequest& request_;
  bool is_cpp_;
  std::string compiler_;
  std::string cmake_;
  std::string self_ = llvm::sys::fs::getMainExecutable(nullptr, nullptr);
  measure::BuildFolder folder_;
  TrialResult result_;
};

}  // namespace

TrialResult try_cases(std::span<const SelfTestCase> cases, const SelfTestRequest& request) {
  return Trial(cases, request).run();
}

}  // namespace logicov::project
