#include "measure/native_suite.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

#include <map>
#include "measure/native_probes.h"
#include "model/error.h"

namespace logicov {
namespace embedded {
std::string_view probe_runtime();
}

namespace {

using Words = std::vector<std::string>;

constexpr unsigned kBuildSeconds = 1200;
constexpr unsigned kTestSeconds = 120;
constexpr std::size_t kMaxMessage = 400;

class BuildFailure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The start of what a compiler, a sanitizer or GoogleTest has to say, on one line.
std::string gist_of(llvm::StringRef output) {
  const std::size_t cause = std::min({output.find("error"), output.find("ERROR"), output.find("Failure"),
                                      output.find("undefined reference")});
  std::vector<std::string> words;
  for (auto [word, rest] =
           llvm::getToken(output.substr(cause == llvm::StringRef::npos ? 0 : cause).take_front(kMaxMessage));
       !word.empty(); std::tie(word, rest) = llvm::getToken(rest)) {
    words.push_back(word.str());
  }
  return words.empty() ? "it fails" : llvm::join(words, " ");
}

class Runner {
 public:
  Runner(const Workshop& workshop, const NativeSuite& suite, const Unit& unit)
      : workshop_(workshop), suite_(suite), unit_(unit) {}

  void build() {
    Words objects;
    const auto add = [&](const std::string& file, Words words) {
      objects.push_back(workshop_ / (file + ".o"));
      words.insert(words.end(), {"-working-directory", suite_.probed.directory.string(), "-c",
                                 workshop_ / file, "-o", objects.back()});
      clang(words);
    };
    for (const std::string& file : suite_.c_files) add(file, suite_.unit_flags);
    add(suite_.test_file, unit_.is_cpp ? suite_.unit_flags : Words{"-std=c++17"});
    link(objects, "plain");

    const Compiled probed = compile(suite_.probed);
    match_probes(probed.unit);
    workshop_.write("probed.bc", with_native_probes(probed));
    workshop_.write("runtime.c", embedded::probe_runtime());
    objects.erase(objects.begin());
    for (const char* file : {"probed.bc", "runtime.c"}) add(file, {"-fno-sanitize=all"});
    link(objects, "probed");
  }

  /// If the tests pass together, none need be run alone to find the one at fault.
  [[nodiscard]] std::string failure_of_all() const {
    return failure_of({workshop_ / "plain", "--gtest_shuffle", "--gtest_random_seed=1", "--gtest_repeat=2"});
  }
  [[nodiscard]] std::string failure_alone(const std::string& test) const {
    return failure_of({workshop_ / "plain", "--gtest_filter=" + test});
  }

  [[nodiscard]] NativeRun probe(const std::string& test) const {
    workshop_.write("rows.txt", "");
    NativeRun run{failure_of({workshop_ / "probed", "--gtest_filter=" + test})};
    const std::string rows = workshop_.read("rows.txt");
    for (const llvm::StringRef line : llvm::split(rows, '\n')) {
      const auto [number, row] = line.split(' ');
      const auto probe =
          number.empty() ? probes_.end() : probes_.find(static_cast<ProbeId>(std::stoul(number.str())));
      if (probe != probes_.end()) run.events.push_back({probe->second, row.str()});
    }
    return run;
  }

  void check_machine() const {
    workshop_.write("empty.cpp", "#include <gtest/gtest_prod.h>\n");
    try {
      link({workshop_ / "empty.cpp"}, "empty");
    } catch (const BuildFailure& failure) {
      throw InputError(
          fmt::format("--verify needs GoogleTest and Clang's sanitizers (in Debian, libgtest-dev and "
                      "libclang-rt-19-dev): {}",
                      failure.what()));
    }
  }

 private:
  /// Tests may instantiate fewer templates than the harness did, so probes are matched function by function.
  void match_probes(const Unit& probed) {
    std::map<std::string, FunctionId> subjects;
    for (const FunctionId id : unit_.functions.ids())
      subjects.emplace(unit_.is_cpp ? unit_.functions[id].symbol : unit_.functions[id].name, id);
    for (const ProbeId id : probed.probes.ids()) {
      const FunctionId function = probed.probes[id].function;
      const auto subject =
          subjects.find(unit_.is_cpp ? probed.functions[function].symbol : probed.functions[function].name);
      if (subject != subjects.end())
        probes_[id] = static_cast<ProbeId>(index_of(unit_.entry_of(subject->second)) + index_of(id) -
                                           index_of(probed.entry_of(function)));
    }
  }

  void clang(const Words& arguments) const {
    Words words{LOGICOV_CLANG, "-w", "-fsanitize=address,undefined", "-fno-sanitize=shift-base",
                "-fno-sanitize-recover=all"};
    words.insert(words.end(), arguments.begin(), arguments.end());
    const Workshop::Outcome outcome = workshop_.run(words, kBuildSeconds);
    if (!outcome.succeeded()) throw BuildFailure(gist_of(outcome.output));
  }

  void link(Words words, const std::string& program) const {
    if (suite_.has_mocks) words.insert(words.end(), {"-lgmock_main", "-lgmock"});
    words.insert(words.end(),
                 {"--driver-mode=g++", "-lgtest_main", "-lgtest", "-pthread", "-o", workshop_ / program});
    clang(words);
  }

  [[nodiscard]] std::string failure_of(const Words& words) const {
    const Workshop::Outcome outcome =
        workshop_.run(words, kTestSeconds,
                      {"ASAN_OPTIONS=detect_leaks=0:symbolize=0", "LOGICOV_ROWS=" + workshop_ / "rows.txt"});
    const bool has_passed = outcome.succeeded() && outcome.output.find("[  PASSED  ]") != std::string::npos;
    return has_passed ? "" : gist_of(outcome.output);
  }

  const Workshop& workshop_;
  const NativeSuite& suite_;
  const Unit& unit_;
  std::map<ProbeId, ProbeId> probes_;  ///< From those of the native build to the unit's.
};

}  // namespace

std::vector<NativeRun> run_natively(const Workshop& workshop, const NativeSuite& suite, const Unit& unit) {
  Runner runner(workshop, suite, unit);
  try {
    runner.build();
  } catch (const BuildFailure& failure) {
    runner.check_machine();
    return std::vector(suite.test_names.size(),
                       NativeRun{fmt::format("the suite does not build: {}", failure.what())});
  }
  std::string joint_failure = runner.failure_of_all();
  bool is_explained = joint_failure.empty();
  std::vector<NativeRun> runs;
  for (const std::string& test : suite.test_names) {
    const std::string failure = joint_failure.empty() ? "" : runner.failure_alone(test);
    runs.push_back(failure.empty() ? runner.probe(test) : NativeRun{failure});
    is_explained |= !failure.empty();
  }
  if (!is_explained) runs.assign(runs.size(), {"the tests fail when they run together: " + joint_failure});
  return runs;
}

}  // namespace logicov
