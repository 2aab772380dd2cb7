#include "measure/compiler.h"

#include <fmt/format.h>
#include <llvm/Support/Program.h>

#include "frontend/flags.h"
#include "frontend/native.h"
#include "measure/native_probes.h"
#include "measure/workshop.h"
#include "model/text.h"

namespace logicov {
namespace {

/// Stands after every C++ source, so that a program with GoogleTest says which test is running.
constexpr std::string_view kTestListener = R"(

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

int run_clang(const std::vector<std::string>& words, bool is_cpp) {
  std::vector<llvm::StringRef> arguments{LOGICOV_CLANG, is_cpp ? "--driver-mode=g++" : "--driver-mode=gcc"};
  arguments.insert(arguments.end(), words.begin(), words.end());
  const int status = llvm::sys::ExecuteAndWait(LOGICOV_CLANG, arguments);
  return status < 0 ? 1 : status;
}

std::string probed_bitcode(const CompilerCall& call, const CompilerCall::Input& input,
                           const CompilerOptions& options) {
  namespace fs = std::filesystem;
  Source source{.file = call.words[input.word], .flags = call.flags};
  if (input.language == "c++" || (input.language == "none" && options.is_cpp))
    source.flags.emplace_back("-xc++");
  if (source.file.extension() != ".c" || llvm::is_contained(source.flags, "-xc++"))
    source.text = contents_of(source.file) + std::string(kTestListener);
  probe_for(options.criteria, source.readings, source.probings);
  Compiled compiled = compile_natively(source);
  derive(compiled.unit, options.criteria, {.graph = {.loop_bound = options.loop_bound}});

  NativeOptions native{{fs::weakly_canonical(fs::absolute(compiled.unit.file)), fs::current_path(),
                        meaningful_flags(call.flags)},
                       call.target_flags};
  if (compiled.unit.is_cpp) native.description.flags.emplace_back("-xc++");
  for (const Criterion* criterion : options.criteria)
    native.description.criteria.emplace_back(criterion->name);
  native.description.loop_bound = options.loop_bound;
  native.description.checksum = checksum_of(contents_of(native.description.file));
  std::ranges::copy_if(call.flags, std::back_inserter(native.runtime_flags), [](const std::string& flag) {
    return flag.starts_with("LOGICOV_") || flag.starts_with("-DLOGICOV_");
  });
  for (std::string& flag : native.runtime_flags) {
    if (flag.starts_with("LOGICOV_")) flag.insert(0, "-D");
  }
  return with_native_probes(compiled, native);
}

}  // namespace

int run_compiler(const std::vector<std::string>& words, const CompilerOptions& options) {
  const CompilerCall call = read_compiler_call(words);
  if (call.sources.empty()) return run_clang(words, options.is_cpp);

  // Clang itself gives the diagnostics and writes the dependencies.
  std::vector<std::string> rest = call.words;
  rest.insert(rest.begin(), {"-Qunused-arguments", "-fsyntax-only"});
  if (const int status = run_clang(rest, options.is_cpp); status != 0) return status;

  const Workshop workshop;
  rest = call.words;
  for (const CompilerCall::Input& input : call.sources | std::views::reverse) {
    // An output that is not named gets the name of its input.
    const std::string name =
        fmt::format("{}/{}.bc", input.word, std::filesystem::path(call.words[input.word]).stem().string());
    std::filesystem::create_directory(workshop / std::to_string(input.word));
    workshop.write(name, probed_bitcode(call, input, options));
    const auto place = rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(input.word));
    rest.insert(place, {"-x", "ir", workshop / name, "-x", input.language});
  }
  rest.insert(rest.begin(), {"-Qunused-arguments", "-w"});
  return run_clang(rest, options.is_cpp);
}

}  // namespace logicov
