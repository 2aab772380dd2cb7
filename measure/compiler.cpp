#include "measure/compiler.h"

#include <fmt/format.h>

#include <llvm/Support/Program.h>

#include "frontend/driver/compiler_call.h"
#include "frontend/driver/flags.h"
#include "frontend/driver/precompiled_headers.h"
#include "frontend/native.h"
#include "measure/build_folder.h"
#include "measure/build_traces.h"
#include "measure/native_probes.h"
#include "measure/other_compiler.h"
#include "model/error.h"
#include "model/text.h"

namespace logicov::measure {
namespace {

/// Stands after every C++ source, so that a program with GoogleTest says which test is running.
constexpr std::string_view kTestListener = R"(

# 1 "logicov" 3
#ifdef GTEST_TEST
extern "C" void logicov_begin_test(const char* suite, const char* name);
namespace logicov_tracing {
struct Listener : ::testing::EmptyTestEventListener {
  void OnTestStart(const ::testing::TestInfo& test) override { logicov_begin_test(test.test_suite_name(), test.name()); }
  void OnTestEnd(const ::testing::TestInfo&) override { logicov_begin_test("", ""); }
};
inline bool listen() {
  static const bool once = (::testing::UnitTest::GetInstance()->listeners().Append(new Listener), true);
  return once;
}
static const bool is_listening = listen();
}
#endif
)";

/// Its messages go to the file `errors`, if one is named.
int run_clang(const std::vector<std::string>& words, bool is_cpp,
              std::optional<llvm::StringRef> errors = {}) {
  std::vector<llvm::StringRef> arguments{LOGICOV_CLANG, is_cpp ? "--driver-mode=g++" : "--driver-mode=gcc"};
  arguments.insert(arguments.end(), words.begin(), words.end());
  const int status =
      llvm::sys::ExecuteAndWait(LOGICOV_CLANG, arguments, std::nullopt, {std::nullopt, std::nullopt, errors});
  return status < 0 ? 1 : status;
}

/// CMake and Autoconf compile such files to learn about the compiler, and delete them again.
bool is_configuration_check(const std::filesystem::path& file) {
  const std::string path = std::filesystem::absolute(file).string();
  return file.stem() == "conftest" || path.find("/CompilerId") != std::string::npos ||
         llvm::any_of(std::array{"/CMakeFiles/CMakeScratch", "/CMakeFiles/CMakeTmp", "/meson-private"},
                      [](const char* part) {
                        return std::filesystem::current_path().string().find(part) != std::string::npos;
                      });
}

/// Whether its program can write a file. One that cannot has no room for an event for each line.
bool is_hosted(const frontend::CompilerCall& call) {
  return llvm::none_of(call.target_flags, [](const std::string& flag) {
    return flag == "-ffreestanding" ||
           (flag.starts_with("--target=") && flag.find("linux") == std::string::npos);
  });
}

struct ProbedSource {
  NativeCode code;
  TracedUnit description;
};

ProbedSource probed(const frontend::CompilerCall& call, const frontend::CompilerCall::Input& input,
                    const CompilerOptions& options) {
  frontend::Source source{.file = call.words[input.word],
                          .flags = frontend::without_cmake_pch(call.flags, ".")};
  const bool is_c = input.language == "c" ||
                    (input.language == "none" && !options.is_cpp && source.file.extension() == ".c");
  source.flags.emplace_back(is_c ? "-xc" : "-xc++");
  const std::string text = contents_of(source.file);
  if (!is_c) source.text = text + std::string(kTestListener);

  TracedUnit description = traced_unit_of(source.file, source.flags, options);
  description.has_lines =
      (is_hosted(call) && !options.criteria.empty()) || llvm::is_contained(description.criteria, "line");
  logic::Criteria criteria = options.criteria;
  std::erase(criteria, &logic::criterion_named("line"));
  if (description.has_lines) criteria.push_back(&logic::counted_lines());

  logic::probe_for(criteria, source.readings, source.probings);
  frontend::NativeCompilation compilation =
      frontend::compile_natively(source, frontend::NativeScope::included);
  logic::derive(compilation.unit, criteria, {.graph = {.loop_bound = options.loop_bound}});
  description.included = joint_checksum_of(compilation.included);
  if (criteria.empty()) return {{with_description(*compilation.module, description)}, description};
  NativeOptions native{description, call.target_flags};
  for (const llvm::StringRef flag : call.flags) {
    if (flag.starts_with("-DLOGICOV_")) native.runtime_flags.push_back(flag.str());
  }
  const auto sizes_buffer = [](const std::string& flag) { return flag.starts_with("-DLOGICOV_BUFFER_SIZE"); };
  native.uses_bits =
      !is_hosted(call) && llvm::none_of(call.flags, sizes_buffer) &&
      llvm::all_of(options.criteria, [](const logic::Criterion* one) { return is_recorded_by_slots(*one); });
  return {with_native_probes(compilation, native), description};
}

/// An object file depends on variables and comments that ccache does not look at, so it may reuse none. It
/// reuses nothing that includes a file that is new each time.
int preprocess_for_ccache(std::vector<std::string> words, bool is_cpp) {
  const BuildFolder build_folder;
  build_folder.write("uncached.h", "\n");
  words.insert(words.end(), {"-include", build_folder / "uncached.h"});
  return run_clang(words, is_cpp);
}

/// Has Clang finish the job with our code in place of the sources.
BuildFolder::Outcome build_from_bitcode(const frontend::CompilerCall& call, const CompilerOptions& options) {
  const BuildFolder build_folder;
  std::vector<std::string> words = call.words;
  for (const frontend::CompilerCall::Input& input : call.sources | std::views::reverse) {
    // An output that is not named gets the name of its input.
    const std::string name =
        fmt::format("{}/{}.bc", input.word, std::filesystem::path(call.words[input.word]).stem().string());
    std::filesystem::create_directory(build_folder / std::to_string(input.word));
    const ProbedSource source = probed(call, input, options);
    build_folder.write(name, source.code.bitcode);
    announce(source.description, source.code.slot_line, call);
    const auto place = words.erase(words.begin() + static_cast<std::ptrdiff_t>(input.word));
    words.insert(place, {"-x", "ir", build_folder / name, "-x", input.language});
  }
  words.insert(words.begin(), {"-Qunused-arguments", "-w"});
  const int status = run_clang(words, options.is_cpp, build_folder / "errors");
  return {status, build_folder.read("errors")};
}

}  // namespace

TracedUnit traced_unit_of(const std::filesystem::path& file, std::vector<std::string> flags,
                          const CompilerOptions& options) {
  namespace fs = std::filesystem;
  TracedUnit unit{fs::weakly_canonical(fs::absolute(file)), fs::current_path(), std::move(flags)};
  for (const logic::Criterion* criterion : options.criteria) unit.criteria.emplace_back(criterion->name);
  unit.loop_bound = options.loop_bound;
  unit.checksum = checksum_of(contents_of(file));
  return unit;
}

bool is_recorded_by_slots(const logic::Criterion& criterion) {
  return criterion.reading == Reading::evaluated && !criterion.probing;
}

int run_compiler(std::vector<std::string> words, const CompilerOptions& options) {
  const bool names_compiler = !words.empty() && frontend::is_compiler(words.front());
  const std::string gcc = names_compiler && frontend::is_gcc(words.front()) ? words.front() : "";
  if (names_compiler) words.erase(words.begin());
  frontend::CompilerCall call = frontend::read_compiler_call(words);
  if (call.only_preprocesses && options.is_run_by_ccache && gcc.empty())
    return preprocess_for_ccache(words, options.is_cpp);
  std::erase_if(call.sources, [&](const frontend::CompilerCall::Input& input) {
    return is_configuration_check(call.words[input.word]);
  });
  if (!gcc.empty()) return run_other_compiler(gcc, call, options);
  if (call.sources.empty()) return run_clang(words, options.is_cpp);

  // Clang itself gives the diagnostics and writes the dependencies.
  std::vector<std::string> rest = call.words;
  rest.insert(rest.begin(), {"-Qunused-arguments", "-fsyntax-only"});
  if (const int status = run_clang(rest, options.is_cpp); status != 0) return status;

  BuildFolder::Outcome outcome;
  try {
    outcome = build_from_bitcode(call, options);
  } catch (const InputError& error) {
    outcome = {1, fmt::format("logicov: {}\n", error.what())};
  }
  if (!outcome.succeeded() && !options.criteria.empty()) {
    const std::string failure =
        std::exchange(outcome, build_from_bitcode(call, {.is_cpp = options.is_cpp})).output;
    if (outcome.succeeded())
      fmt::print(stderr, "logicov: warning: {} gets no probes, and so will count as untested: {}\n",
                 call.words[call.sources.front().word], failure.substr(0, failure.find('\n')));
  }
  fmt::print(stderr, "{}", outcome.output);
  return outcome.status;
}

}  // namespace logicov::measure
