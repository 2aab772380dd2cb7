#include "measure/other_compiler.h"

#include <fmt/format.h>
#include <llvm/Support/Program.h>

#include <ranges>

#include "frontend/driver/flags.h"
#include "frontend/driver/toolchain.h"
#include "measure/build_folder.h"
#include "measure/build_traces.h"
#include "measure/probe_text.h"
#include "model/error.h"

namespace logicov::measure {

namespace embedded {
std::string_view probe_runtime();
}  // namespace embedded

namespace {

class OtherCompiler {
 public:
  using Words = std::vector<std::string>;

  OtherCompiler(std::string compiler, const frontend::CompilerCall& call, const CompilerOptions& options)
      : compiler_(std::move(compiler)), call_(call), options_(options) {
    const llvm::ErrorOr<std::string> program = llvm::sys::findProgramByName(compiler_);
    if (!program) throw InputError(compiler_ + ": no such compiler is installed");
    program_ = *program;
  }

  int run() const {
    if (call_.sources.empty() || llvm::is_contained(call_.words, "-S")) return run_plainly(call_.words);
    refuse_what_needs_clang();
    // The compiler itself gives the diagnostics and writes the dependencies.
    Words words = call_.words;
    for (const std::size_t input : call_.other_inputs | std::views::reverse)
      words.erase(words.begin() + static_cast<std::ptrdiff_t>(input));
    words.emplace_back("-fsyntax-only");
    if (const int status = run_plainly(words); status != 0) return status;

    words = call_.words;
    for (const frontend::CompilerCall::Input& input : call_.sources | std::views::reverse) {
      const std::filesystem::path file = call_.words[input.word];
      const bool is_final = llvm::is_contained(call_.words, "-c");
      const std::string object = !is_final              ? folder_ / fmt::format("{}.o", input.word)
                                 : call_.output.empty() ? file.stem().string() + ".o"
                                                        : call_.output;
      compile(file, object);
      const auto place = words.erase(words.begin() + static_cast<std::ptrdiff_t>(input.word));
      if (!is_final) words.insert(place, {"-x", "none", object, "-x", input.language});
    }
    words.emplace_back("-w");
    return llvm::is_contained(call_.words, "-c") && call_.other_inputs.empty() ? 0 : run_plainly(words);
  }

 private:
  void refuse_what_needs_clang() const {
    for (const frontend::CompilerCall::Input& input : call_.sources) {
      const std::filesystem::path file = call_.words[input.word];
      if (input.language == "c++" ||
          (input.language == "none" && (file.extension() != ".c" || options_.is_cpp)))
        throw InputError(
            fmt::format("{}: C++ gets probes only with Clang; leave `{}` out", file.string(), compiler_));
    }
    for (const logic::Criterion* criterion : options_.criteria) {
      if (!is_recorded_by_slots(*criterion))
        throw InputError(
            fmt::format("`{}` gets probes only with Clang; leave `{}` out, or change LOGICOV_CRITERIA",
                        criterion->name, compiler_));
    }
  }

  [[nodiscard]] int run_plainly(const Words& words) const {
    std::vector<llvm::StringRef> arguments{compiler_};
    arguments.insert(arguments.end(), words.begin(), words.end());
    const int status = llvm::sys::ExecuteAndWait(program_, arguments);
    return status < 0 ? 1 : status;
  }

  /// Throws `InputError` with the compiler's first error.
  void run_quietly(Words words, const Words& more) const {
    constexpr unsigned kSeconds = 3600;
    words.insert(words.begin(), {program_, "-w"});
    words.insert(words.end(), more.begin(), more.end());
    const BuildFolder::Outcome outcome = folder_.run(words, kSeconds);
    const llvm::StringRef output = outcome.output;
    if (!outcome.succeeded())
      throw InputError(
          (output.contains("error") ? output.substr(output.find("error")) : output).split('\n').first.str());
  }

  void compile(const std::filesystem::path& file, const std::string& object) const {
    Words command = call_.flags;
    command.insert(command.begin(), compiler_);
    frontend::Source source{.file = file};
    frontend::take_command(command, source);
    llvm::append_range(source.flags, frontend::identity_flags_of(command));
    TracedUnit description = traced_unit_of(file, source.flags, options_);
    description.compiler = frontend::toolchain_command(command);
    if (description.compiler.empty()) description.compiler = {compiler_};
    description.flags.emplace_back("-xc");
    try {
      if (!options_.criteria.empty()) return compile_with_probes(description, object);
    } catch (const InputError& error) {
      fmt::print(stderr, "logicov: warning: {} gets no probes, and so will count as untested: {}\n",
                 file.string(), llvm::StringRef(error.what()).split('\n').first.str());
    }
    run_quietly(call_.flags, {"-x", "c", "-c", file, "-o", object});
    description.criteria.clear();
    announce(description, SlotTable(Unit()).line(description.id()), call_);
  }

  void compile_with_probes(TracedUnit description, const std::string& object) const {
    frontend::Source source = source_of(description);
    source.file = call_.words[llvm::find_if(call_.sources, [&](const frontend::CompilerCall::Input& input) {
                                return std::filesystem::equivalent(call_.words[input.word], description.file);
                              })->word];
    const auto has_flag = [](const Words& flags, const char* start) {
      return llvm::any_of(flags, [&](const std::string& flag) { return flag.starts_with(start); });
    };
    const bool is_hosted =
        !has_flag(source.flags, "-ffreestanding") &&
        (source.target.is_host() || has_flag(source.target.toolchain.flags, "-D__linux__") ||
         has_flag(source.target.flags, "-m32"));
    std::string slot_line;
    folder_.write("copy.c",
                  frontend::probed_copy_of(source, [&](const frontend::NativeCompilation& compilation) {
                    description.included = joint_checksum_of(compilation.included);
                    SlotTable slots(compilation.unit);
                    frontend::ProbeText text = probe_text_of(compilation.unit, description, is_hosted, slots);
                    if (!is_hosted) slot_line = slots.line(description.id());
                    return text;
                  }));

    Words flags;
    for (auto flag = call_.flags.begin(); flag != call_.flags.end(); ++flag) {
      // The copy has their text already.
      if (*flag == "-include" || *flag == "-imacros") {
        ++flag;
      } else {
        flags.push_back(*flag);
      }
    }
    run_quietly(flags, {"-fno-lto", "-c", folder_ / "copy.c", "-o", is_hosted ? folder_ / "copy.o" : object});
    if (is_hosted) {
      folder_.write("runtime.c", embedded::probe_runtime());
      run_quietly(call_.target_flags, {"-O1", "-std=gnu11", "-fPIC", "-fno-builtin", "-fno-stack-protector",
                                       "-DLOGICOV_ONLY_SLOTS", "-nostdlib", "-r", folder_ / "copy.o",
                                       folder_ / "runtime.c", "-o", object});
    }
    announce(description, slot_line, call_);
  }

  std::string compiler_;
  std::string program_;
  const frontend::CompilerCall& call_;
  const CompilerOptions& options_;
  BuildFolder folder_;
};

}  // namespace

int run_other_compiler(const std::string& compiler, const frontend::CompilerCall& call,
                       const CompilerOptions& options) {
  return OtherCompiler(compiler, call, options).run();
}

}  // namespace logicov::measure
