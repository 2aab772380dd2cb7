#include "measure/user_suite.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

#include <chrono>

#include "model/error.h"

namespace logicov::measure {
namespace {

/// Linux takes no longer variable.
constexpr std::size_t kMaxFilter = 120'000;

std::string mutant_variable(Key mutant) {
  return fmt::format("LOGICOV_MUTANT={:016x}", mutant);
}

}  // namespace

UserProgram::UserProgram(TestCommand command, Confinement confinement, std::optional<double> seconds)
    : command_(std::move(command)), confinement_(std::move(confinement)) {
  confinement_.layered.insert(std::filesystem::weakly_canonical(std::filesystem::absolute(command_.folder)));
  title_ = command_.name.empty() ? command_.words.front() : "the test " + command_.name;
  const BuildFolder folder;
  const std::string output =
      must_succeed(start({"LOGICOV_TRACE_DIR=" + folder.path().string()}, kLongestStep, false),
                   title_ + ": with no mutant, it");
  traces_.add(folder.path());
  for (llvm::StringRef line : llvm::split(output, '\n')) {
    if (line.consume_front("[ RUN      ] ")) gtests_.insert(line.str());
  }

  // Or each mutant would seem to be killed.
  const auto begin = std::chrono::steady_clock::now();
  must_succeed(
      start({mutant_variable(0)}, kLongestStep, true),
      title_ +
          ": either it cannot run twice, or it writes to a folder that needs --writable. Confined as a "
          "mutant would be, it");
  const double own = std::chrono::duration<double>(std::chrono::steady_clock::now() - begin).count();
  seconds_ = seconds.value_or(1 + 5 * own);
  if (seconds_ < 1.5 * own)
    throw InputError(fmt::format(
        "{}: takes {:.2f} s with no mutant, so --timeout {} would kill mutants that change nothing", title_,
        own, seconds_));
}

void UserProgram::check_unharmed() const {
  must_succeed(start({mutant_variable(0)}, kLongestStep, true),
               title_ +
                   ": a mutant has damaged a file that it needs, so later kills would be false. With no "
                   "mutant, it now");
}

std::string UserProgram::name_of(const std::string& test) const {
  if (gtests_.contains(test)) return test;
  return command_.name.empty() ? std::filesystem::path(command_.words.front()).filename().string()
                               : command_.name;
}

BuildFolder::Outcome UserProgram::start(std::vector<std::string> environment, double seconds,
                                        bool is_confined) const {
  environment.emplace_back("GTEST_COLOR=no");
  std::ranges::copy(command_.environment, std::back_inserter(environment));
  const BuildFolder build_folder;
  const std::filesystem::path scratch = build_folder.path() / "scratch";
  std::filesystem::create_directory(scratch);
  BuildFolder::Outcome outcome =
      build_folder.run(command_.words, std::min(seconds, command_.seconds.value_or(seconds)), environment,
                       command_.folder, [&] {
                         if (is_confined) confine(confinement_, scratch);
                       });
  // For CTest, that goes before the exit status, but not before a crash or a time-out.
  if (command_.may_skip && outcome.status > 0 && outcome.status < BuildFolder::Outcome::kTimedOut &&
      outcome.output.find("[  SKIPPED ]") != std::string::npos)
    outcome.status = 0;
  return outcome;
}

UserProgram::Result UserProgram::run(Key mutant, const std::vector<std::string>& tests) const {
  std::vector<std::string> environment{mutant_variable(mutant)};
  // What runs outside any test may matter to all of them.
  if (const std::string filter = llvm::join(tests, ":");
      filter.size() <= kMaxFilter &&
      llvm::all_of(tests, [&](const std::string& test) { return gtests_.contains(test); }))
    environment.push_back("GTEST_FILTER=" + filter);
  const BuildFolder::Outcome outcome = start(environment, seconds_, true);
  if (outcome.succeeded()) return {};

  Result result;
  std::string running;
  for (llvm::StringRef line : llvm::split(outcome.output, '\n')) {
    if (line.consume_front("[ RUN      ] ") && gtests_.contains(line.str())) running = line.str();
    if (line.contains("[  FAILED  ] ") && !running.empty()) result.failed.push_back(running);
    if (line.contains("[  FAILED  ] ") || line.contains("[       OK ] ") || line.contains("[  SKIPPED ] "))
      running.clear();
  }
  const auto ctest_says = [&](const char* words) {
    return command_.is_ctest && outcome.output.find(words) != std::string::npos;
  };
  const bool is_crash = outcome.status < 0 || outcome.status > 128 || !running.empty() ||
                        ctest_says("***Exception") || ctest_says("Subprocess aborted");
  result.kill = !result.failed.empty()                            ? Kill::assertion
                : outcome.timed_out() || ctest_says("***Timeout") ? Kill::timeout
                : is_crash                                        ? Kill::crash
                                                                  : Kill::assertion;
  result.is_whole = running.empty();
  if (!running.empty()) result.failed.push_back(running);
  if (result.failed.empty()) result.failed = {name_of("")};
  return result;
}

}  // namespace logicov::measure
