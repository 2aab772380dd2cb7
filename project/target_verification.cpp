#include "project/target_verification.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/Regex.h>

#include "emit/tests/build_file.h"
#include "emit/tests/project.h"
#include "emit/tests/relative_paths.h"
#include "emit/tests/test_names.h"
#include "emit/tests/test_text.h"
#include "emit/tests/toolchain_files.h"
#include "measure/build_folder.h"
#include "model/error.h"
#include "project/host_check.h"

namespace logicov::project {
namespace {

/// A suite in plain C, in a temporary folder.
class TargetSuite {
 public:
  TargetSuite(const Report& report, std::vector<std::string> runner) : runner_(std::move(runner)) {
    constexpr emit::Framework kFramework = emit::Framework::plain_c;
    const std::string stem = emit::stems_of({&report.unit.file, 1}).front();
    emit::Files files = emit::bridge_files(report, stem, kFramework);
    files[stem + emit::kProgramBuildSuffix] = emit::build_text({stem, &report.unit}, kFramework);
    for (auto& [name, text] : files) text = emit::with_paths_from(folder_.path(), text);
    files.merge(emit::common_files(kFramework));
    files.merge(emit::toolchain_files(report.unit.target));
    files[emit::tests_name(stem, kFramework)] =
        emit::test_file(report.unit, emit::test_texts(report, {kFramework}), stem, {kFramework});
    for (const auto& [name, text] : files) folder_.write(name, text);
  }

  /// Builds and runs it, and adds what the programs have said of each test. Gives the first error of the
  /// build.
  std::string run(bool is_split, std::map<std::string, std::string>& failures,
                  std::set<std::string>& passed) const {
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
    const std::string output = folder_.run({cmake, "-E", "chdir", build, "ctest", "-V"}, kSeconds).output;

    // An emulator or a terminal program may put its own marks around each line.
    const llvm::Regex result("(PASS|FAIL) ([A-Za-z0-9_]+\\.[A-Za-z0-9_]+)");
    std::string detail;
    for (const llvm::StringRef line : llvm::split(output, '\n')) {
      llvm::SmallVector<llvm::StringRef> parts;
      if (!result.match(line, &parts)) {
        if (detail.empty() && line.contains("  line "))
          detail = line.split("  line ").second.split(": ").second.str();
        continue;
      }
      if (parts[1] == "PASS") passed.insert(parts[2].str());
      if (parts[1] == "FAIL") failures[parts[2].str()] = detail.empty() ? "it fails on the target" : detail;
      detail.clear();
    }
    const std::size_t error =
        std::min({log.find("error:"), log.find("undefined reference"), log.find("region `"), log.size()});
    return log.substr(error, log.find('\n', error) - error);
  }

 private:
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
  std::vector<std::string> command = runner;
  if (!command.empty() && command.front().find('/') != std::string::npos)
    command.front() = std::filesystem::absolute(command.front());
  const TargetSuite suite(in_c, command);
  std::map<std::string, std::string> failures;
  std::set<std::string> passed;
  std::string build_error = suite.run(false, failures, passed);
  // A test that stops its program, or that does not fit, takes the others there with it.
  if (passed.size() + failures.size() < report.tests.size()) build_error = suite.run(true, failures, passed);

  std::vector<std::optional<Reason>> causes;
  for (const emit::TestName& name : emit::name_tests(report)) {
    std::optional<Reason>& cause = causes.emplace_back();
    if (passed.contains(name.full()) && !failures.contains(name.full())) continue;
    cause = {ReasonKind::test_fails_natively, failures.contains(name.full()) ? failures[name.full()]
                                              : build_error.empty()
                                                  ? "its program gives no result on the target"
                                                  : "it does not build for the target: " + build_error};
    report.errors.push_back(fmt::format("{} was dropped: {}", name.full(), cause->name));
  }
  withdraw_tests(report, causes);
  for (Test& test : report.tests) test.ran = Ran::on_target;
  const std::vector<std::string>& compiler = report.unit.target.toolchain.command;
  report.real_run = {compiler.front(),
                     {compiler.begin() + 1, compiler.end()},
                     runner.empty() ? emit::emulator_for(report.unit.target) : runner};
}

}  // namespace logicov::project
