#include "measure/native_suite.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/Support/Program.h>

#include <map>
#include <ranges>
#include "measure/native_probes.h"
#include "model/error.h"

namespace logicov::measure {
namespace embedded {
std::string_view copy_runtime();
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
  Runner(const BuildFolder& build_folder, const NativeSuite& suite, const Unit& unit)
      : build_folder_(build_folder), suite_(suite), unit_(unit) {}

  void build() {
    Words objects;
    const auto add = [&](const std::string& file, Words words) {
      objects.push_back(build_folder_ / (file + ".o"));
      words.insert(words.end(), {"-c", build_folder_ / file, "-o", objects.back()});
      clang(words);
    };
    for (const auto& [name, source, is_probed] : suite_.files) {
      Words words{"-working-directory", source.directory.string()};
      words.insert(words.end(), source.flags.begin(), source.flags.end());
      add(name, words);
    }
    link(objects, "plain");
    programs_ = {"plain"};
    if (build_with_gcc()) programs_.emplace_back("gcc");

    frontend::Compiled probed = frontend::compile(suite_.probed);
    logic::derive(probed.unit, suite_.criteria, {.graph = suite_.graph});
    build_folder_.write(
        "probed.bc",
        with_native_probes(probed, {.description = {.file = unit_.file}, .undoes_copies = true}).bitcode);
    build_folder_.write("copies.c", embedded::copy_runtime());
    const Words plain = std::exchange(objects, {});
    for (std::size_t index = 0; index < plain.size(); ++index) {
      if (!suite_.files[index].is_probed) {
        objects.push_back(plain[index]);
      } else if (!llvm::is_contained(objects, build_folder_ / "probed.bc.o")) {
        add("probed.bc", {"-fno-sanitize=all"});
      }
    }
    add("copies.c", {"-fno-sanitize=all"});
    link(objects, "probed");
  }

  /// If the tests pass together, none need be run alone to find the one at fault.
  [[nodiscard]] std::string failure_of_all() const {
    return first_failure({"--gtest_shuffle", "--gtest_random_seed=1", "--gtest_repeat=2"});
  }
  [[nodiscard]] std::string failure_alone(const std::string& test) const {
    return first_failure({"--gtest_filter=" + test});
  }

  [[nodiscard]] NativeRun probe(std::size_t index) const {
    const Words command{build_folder_ / "probed", "--gtest_filter=" + suite_.test_names[index]};
    std::filesystem::remove_all(build_folder_ / "traces");
    NativeRun run{failure_of(command)};
    Traces traces;
    if (run.failure.empty()) traces.add(std::filesystem::path(build_folder_ / "traces"));
    const auto ids = std::views::keys(traces.units());
    for (const auto& [event, tests] : traces.events_of({ids.begin(), ids.end()}, unit_))
      run.events.push_back(event);
    for (auto [kill, end] = suite_.kills.equal_range(index); kill != end; ++kill) {
      if (!failure_of(command, fmt::format("{:016x}", mutants_[unit_.probes[kill->second].mutant])).empty())
        run.events.push_back({kill->second});
    }
    return run;
  }

  void check_machine() const {
    build_folder_.write("empty.cpp", "#include <gtest/gtest_prod.h>\n");
    try {
      link({build_folder_ / "empty.cpp"}, "empty");
    } catch (const BuildFailure& failure) {
      throw InputError(
          fmt::format("--verify needs GoogleTest and Clang's sanitizers (in Debian, libgtest-dev and "
                      "libclang-rt-{}-dev): {}",
                      LLVM_VERSION_MAJOR, failure.what()));
    }
  }

 private:
  /// Returns false if there is no GCC, or if it cannot compile the unit by itself.
  bool build_with_gcc() const {
    const llvm::ErrorOr<std::string> gcc = llvm::sys::findProgramByName("g++");
    if (!gcc) return false;
    const auto run = [&](Words words, const std::filesystem::path& folder) {
      words.insert(words.begin(), {*gcc, "-w"});
      return build_folder_.run(words, kBuildSeconds, {}, folder);
    };
    const auto build = [&](const Words& words, const std::filesystem::path& folder) {
      const BuildFolder::Outcome outcome = run(words, folder);
      if (!outcome.succeeded()) throw BuildFailure("with GCC: " + gist_of(outcome.output));
    };
    const auto joined = [](std::initializer_list<Words> parts) {
      Words words;
      for (const Words& part : parts) words.insert(words.end(), part.begin(), part.end());
      return words;
    };
    const Words source{"-fsyntax-only", unit_.is_cpp ? "-xc++" : "-xc",
                       std::filesystem::absolute(unit_.compiled_file()).string()};
    const LinkedFile& own = std::ranges::find_if(suite_.files, &NativeSuite::File::is_probed)->source;
    if (!run(joined({own.flags, source}), own.directory).succeeded()) return false;

    Words objects;
    const auto add = [&](const std::string& file, const Words& flags, const std::filesystem::path& folder) {
      objects.push_back(build_folder_ / (file + ".gcc.o"));
      build(joined({flags, {"-c", build_folder_ / file, "-o", objects.back()}}), folder);
    };
    for (const auto& [name, part, is_probed] : suite_.files) {
      // The tests of C are not optimised, and nor is a file whose functions they define again.
      const bool is_plain =
          (part.is_cpp && !unit_.is_cpp) || (!part.flags.empty() && part.flags.back() == "-O0");
      add(name,
          joined({part.flags, is_plain      ? Words{}
                              : part.is_cpp ? Words{"-O1"}
                                            : Words{"-O2", "-xc"}}),
          part.directory);
    }
    build(joined({objects, libraries(), {"-o", build_folder_ / "gcc"}}), ".");
    return true;
  }

  [[nodiscard]] Words libraries() const {
    Words words{"-lgtest_main", "-lgtest", "-pthread"};
    if (suite_.has_mocks) words.insert(words.begin(), {"-lgmock_main", "-lgmock"});
    words.insert(words.end(), suite_.link_flags.begin(), suite_.link_flags.end());
    return words;
  }

  [[nodiscard]] std::string first_failure(const Words& arguments) const {
    for (const std::string& program : programs_) {
      Words words = arguments;
      words.insert(words.begin(), build_folder_ / program);
      if (const std::string failure = failure_of(words); !failure.empty())
        return (program == "gcc" ? "with GCC: " : "") + failure;
    }
    return "";
  }

  void clang(const Words& arguments) const {
    // Without `-fno-addrsig`, Clang 22 keeps the names that stubs replace, and a hidden one does not link.
    Words words{LOGICOV_CLANG,
                "-w",
                "-fno-addrsig",
                "-fsanitize=address,undefined",
                "-fno-sanitize=shift-base",
                "-fno-sanitize-recover=all"};
    words.insert(words.end(), arguments.begin(), arguments.end());
    const BuildFolder::Outcome outcome = build_folder_.run(words, kBuildSeconds);
    if (!outcome.succeeded()) throw BuildFailure(gist_of(outcome.output));
  }

  void link(Words words, const std::string& program) const {
    std::ranges::copy(libraries(), std::back_inserter(words));
    words.insert(words.end(), {"--driver-mode=g++", "-o", build_folder_ / program});
    clang(words);
  }

  [[nodiscard]] std::string failure_of(const Words& words, const std::string& mutant = "") const {
    const BuildFolder::Outcome outcome =
        build_folder_.run(words, kTestSeconds,
                          {"ASAN_OPTIONS=detect_leaks=0:symbolize=0",
                           "LOGICOV_TRACE_DIR=" + build_folder_ / "traces", "LOGICOV_MUTANT=" + mutant});
    const bool has_passed = outcome.succeeded() && outcome.output.find("[  PASSED  ]") != std::string::npos;
    return has_passed ? "" : gist_of(outcome.output);
  }

  const BuildFolder& build_folder_;
  const NativeSuite& suite_;
  const Unit& unit_;
  Words programs_;  ///< Those that have no probes.
  Table<MutantId, Key> mutants_ = mutant_keys(unit_);
};

}  // namespace

std::vector<NativeRun> run_natively(const BuildFolder& build_folder, const NativeSuite& suite,
                                    const Unit& unit) {
  Runner runner(build_folder, suite, unit);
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
    runs.push_back(failure.empty() ? runner.probe(runs.size()) : NativeRun{failure});
    is_explained |= !failure.empty();
  }
  if (!is_explained) runs.assign(runs.size(), {"the tests fail when they run together: " + joint_failure});
  return runs;
}

}  // namespace logicov::measure
