#include "project/target_verification.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Program.h>

#include "emit/tests/build_file.h"
#include "emit/tests/project.h"
#include "emit/tests/relative_paths.h"
#include "emit/tests/test_names.h"
#include "emit/tests/test_text.h"
#include "emit/tests/toolchain_files.h"
#include "measure/build_folder.h"
#include "model/error.h"
#include "project/host_check.h"
#include "project/test_output.h"

namespace logicov::project {
namespace {

constexpr emit::Framework kFramework = emit::Framework::plain_c;

struct TargetResults : TestOutput {
  std::string build_error;  ///< The first one.
  bool is_whole = false;    ///< Every program ran to its end, and none of its tests failed.

  [[nodiscard]] std::string silence() const {
    return build_error.empty() ? "its program gives no result on the target"
                               : "it does not build for the target: " + build_error;
  }
};

/// A suite in plain C, in a temporary folder.
class TargetSuite {
 public:
  TargetSuite(const Report& report, const TestsInC& tests, std::vector<std::string> runner)
      : runner_(std::move(runner)) {
    if (!runner_.empty() && runner_.front().find('/') != std::string::npos)
      runner_.front() = std::filesystem::absolute(runner_.front());
    const std::string& stem = tests.stem;
    emit::Files files = emit::bridge_files(report, stem, kFramework);
    files[stem + emit::kProgramBuildSuffix] = emit::build_text({stem, &report.unit}, kFramework);
    for (auto& [name, text] : files) text = emit::with_paths_from(folder_.path(), text);
    files.merge(emit::common_files(kFramework));
    files.merge(emit::toolchain_files(report.unit.target));
    files[emit::tests_name(stem, kFramework)] = tests.text;
    for (const auto& [name, text] : files) folder_.write(name, text);
  }

  [[nodiscard]] TargetResults run() const {
    TargetResults results;
    run(false, results);
    // A test that stops its program, or that does not fit, takes the others there with it.
    if (!results.is_whole) run(true, results);
    return results;
  }

 private:
  void run(bool is_split, TargetResults& results) const {
    constexpr unsigned kSeconds = 3600;
    const std::string cmake = *llvm::sys::findProgramByName("cmake");
    const std::string build = folder_ / (is_split ? "split" : "whole");
    std::vector<std::string> words{cmake,
                                   "-G",
                                   "Unix Makefiles",
                                   "-S",
                                   folder_.path(),
                                   "-B",
                                   build,
                                   "--toolchain",
                                   folder_ / emit::kToolchainName,
                                   "-DLOGICOV_PROGRAM=" + llvm::sys::fs::getMainExecutable(nullptr, nullptr),
                                   fmt::format("-DLOGICOV_RUNNER={}", fmt::join(runner_, ";"))};
    if (is_split) words.emplace_back("-DLOGICOV_TESTS_PER_PROGRAM=1");
    if (const measure::BuildFolder::Outcome outcome = folder_.run(words, kSeconds); !outcome.succeeded())
      throw InputError(
          "--verify cannot build the tests for their target:\n" +
          outcome.output.substr(std::min(outcome.output.find("CMake Error"), outcome.output.size())));
    const std::string log = folder_.run({cmake, "--build", build, "--", "-k"}, kSeconds).output;
    const measure::BuildFolder::Outcome tested =
        folder_.run({cmake, "-E", "chdir", build, "ctest", "-V"}, kSeconds);
    results.is_whole = tested.succeeded();

    results.read(tested.output);
    for (auto& [test, detail] : results.failures) {
      if (detail.empty()) detail = "it fails on the target";
    }
    const std::size_t error =
        std::min({log.find("error:"), log.find("undefined reference"), log.find("region `"), log.size()});
    results.build_error = log.substr(error, log.find('\n', error) - error);
  }

  measure::BuildFolder folder_;
  std::vector<std::string> runner_;
};

}  // namespace

void require_runnable_target(const Unit& unit, const std::vector<std::string>& runner) {
  const auto refuse = [&](std::string_view why) {
    throw InputError(
        fmt::format("{}: --verify cannot run its tests on their target, {}", unit.file.string(), why));
  };
  if (unit.is_cpp) refuse("since only tests of C are built for one");
  if (unit.target.toolchain.command.empty())
    refuse("since that needs its cross-compiler; install that, and name the build with -p");
  if (runner.empty() && emit::emulator_for(unit.target).empty())
    refuse("since no emulator is known for it; give --runner");
  if (!llvm::sys::findProgramByName("cmake"))
    refuse("since CMake is missing; install Debian's package cmake");
}

void verify_on_target(const frontend::Source& source, const std::vector<std::string>& runner,
                      Report& report) {
  // The suite that the user gets may need no copy, though this one does.
  Report in_c = report;
  copy_for_static_locals(source, in_c);
  const std::string stem = emit::stems_of({&report.unit.file, 1}).front();
  const TestsInC tests{stem,
                       emit::test_file(in_c.unit, emit::test_texts(in_c, {kFramework}), stem, {kFramework})};
  const TargetResults results = TargetSuite(in_c, tests, runner).run();
  if (!runner.empty() && !report.tests.empty() && results.passed.empty() && results.failures.empty() &&
      results.build_error.empty())
    throw InputError(fmt::format("{}: `{}` printed no result of any test; check that command, and the board",
                                 report.unit.file.string(), fmt::join(runner, " ")));

  std::vector<std::optional<Reason>> causes;
  for (const emit::TestName& name : emit::name_tests(report)) {
    std::optional<Reason>& cause = causes.emplace_back();
    const auto failure = results.failures.find(name.full());
    if (results.has_passed(name.full())) continue;
    cause = {ReasonKind::test_fails_natively,
             failure != results.failures.end() ? failure->second : results.silence()};
    report.errors.push_back(fmt::format("{} was dropped: {}", name.full(), cause->name));
  }
  withdraw_tests(report, causes);
  for (Test& test : report.tests) test.ran = Ran::on_target;
  const std::vector<std::string>& compiler = report.unit.target.toolchain.command;
  report.real_run = {compiler.front(),
                     {compiler.begin() + 1, compiler.end()},
                     runner.empty() ? emit::emulator_for(report.unit.target) : runner};
}

void verify_edited_on_target(const TestsInC& tests, const std::vector<std::string>& runner, Report& report) {
  const TargetResults results = TargetSuite(report, tests, runner).run();
  for (Test& test : report.tests)
    test.ran = results.has_passed(test.name) ? Ran::on_target : Ran::in_interpreter;
  std::vector<std::string> failures;
  for (const auto& [name, detail] : results.failures)
    failures.push_back(fmt::format("{} fails on the target: {}", name, detail));
  if (failures.empty() && !results.is_whole)
    failures.push_back("one of its tests did not pass: " + results.silence());
  if (report.real_run) report.real_run->failures = std::move(failures);
}

}  // namespace logicov::project
