#include "frontend/driver/flags.h"

#include <ranges>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Option/ArgList.h>
#include <llvm/Support/Regex.h>
#include <llvm/TargetParser/Triple.h>

#include "frontend/driver/clang_versions.h"
#include "frontend/driver/parse.h"
#include "frontend/driver/precompiled_headers.h"
#include "frontend/driver/target.h"
#include "frontend/driver/toolchain.h"
#include "model/error.h"

namespace logicov::frontend {
namespace {

using Flags = std::vector<std::string>;

/// Flags for optimisation, diagnostics, instrumentation, linking and the build itself.
constexpr const char* kHarmlessFlags =
    "^-([cgOMlL].*|[wsSvBo]|W[^n].*|Wn[^o].*|Wno[^-].*|Wno-error|Wno-fatal-errors|p|pg|pipe|pedantic.*|"
    "static.*|shared.*|"
    "(no-)?pie|rdynamic|nostdlib.*|nostartfiles|nodefaultlibs|-?coverage|-?specs=.*|-?save-temps.*|-param.*|"
    "dump.*|"
    "emit-pch|include-pch|Qunused-arguments|-?no-canonical-prefixes|"
    "m(no-)?(64|tune=.*|apcs.*|sched-prolog|fix-.*|thumb-interwork|long-?calls|relax|call-prologues|strict-X|"
    "text-section-literals|omit-leaf-frame-pointer|unaligned-access|save-restore|small-data-limit=.*|red-"
    "zone|"
    "(indirect-branch|function-return|branch-protection|harden-sls|preferred-stack-boundary|stack-protector)."
    "*|"
    "fentry|record-mcount)|"
    "f(no-)?(PI[CE]|pi[ce]|common|lto.*|fat-lto-objects|use-ld=.*|use-linker-plugin|builtin.*|.*inlin(e|ing)-"
    ".*|"
    "(early|partial|indirect)-inlining|inline|strict-aliasing|visibility.*|.*diagnostics.*|color.*|message-"
    "length=.*|"
    "max-errors=.*|error-limit=.*|show-.*|(function|data)-sections|stack-.*|omit-frame-pointer|cf-protection."
    "*|"
    ".*-prefix-map=.*|sanitize.*|profile.*|test-coverage|coverage.*|condition-coverage|instrument-functions.*"
    "|"
    ".*unwind-tables|plt|exceptions|threadsafe-statics|use-cxa-atexit|pch.*|trapv|ident|time-.*|dump-.*|"
    "verbose-asm|"
    "analyzer.*|callgraph-info.*|record-.*|debug-.*|dwarf.*|var-tracking.*|eliminate-unused-.*|random-seed=.*"
    "|"
    "tree-.*|ipa-.*|loop-.*|graphite.*|sched.*|align-.*|reorder-.*|unroll-.*|peel-loops|gcse.*|ivopts|split-."
    "*|"
    "move-loop-invariants|jump-tables|optimize-.*|merge-.*|conserve-stack|toplevel-reorder|strength-reduce|"
    "defer-pop|"
    "caller-saves|expensive-optimizations|vect.*|devirtualize.*|semantic-interposition|zero-initialized-in-"
    "bss|"
    "zero-call-used-regs=.*|canonical-system-headers|track-macro-expansion.*|fp-contract=.*|math-errno|"
    "trapping-math|"
    "strict-volatile-bitfields|signed-bitfields|modules-ts|module-mapper=.*|deps-.*))$";
/// These look like harmless ones, and are not.
constexpr const char* kMeaningfulFlags = "^-f(no-exceptions|no-signed-bitfields|no-gnu89-inline)$";
/// Clang takes these, but the executor and the tests could not follow them.
constexpr const char* kUnsupportedFlags =
    "^-(fopenmp(=.*)?|fopenacc|fplugin.*|fpass-plugin.*|ftrivial-auto-var-init=.*)$";
/// The same, where only floating-point arithmetic is affected.
constexpr const char* kRealFlags =
    "^-(Ofast|mfpmath=387|f(fast-math|finite-math-only|unsafe-math-optimizations|associative-math|reciprocal-"
    "math|"
    "no-signed-zeros|no-honor-.*|rounding-math|cx-limited-range|fp-model=.*|excess-precision=.*|float-store))"
    "$";

bool is_harmless(const std::string& flag) {
  return llvm::Regex(kHarmlessFlags).match(flag) && !llvm::Regex(kMeaningfulFlags).match(flag) &&
         flag != "-Ofast";
}

struct Compiler {
  std::size_t position = 0;  ///< Among the words of its command, after any launcher.
  std::string name;
  std::string machine;  ///< The start of a name such as `arm-none-eabi-gcc-12`.
  bool is_known = false;
  bool is_gcc = false;
  bool is_for_cpp = false;
};

Compiler compiler_of(const Flags& words) {
  const llvm::Regex launcher("^(ccache|sccache|distcc|icecc|env|logicov|[A-Za-z_0-9]+=.*)$");
  const llvm::Regex known(
      "^((.+)-)?(gcc|g\\+\\+|cc|c\\+\\+|clang|clang\\+\\+)(-[0-9.]+)?(-posix|-win32)?(\\.exe)?$");
  Compiler compiler;
  for (; compiler.position < words.size(); ++compiler.position) {
    compiler.name = std::filesystem::path(words[compiler.position]).filename().string();
    if (!launcher.match(compiler.name) && !launcher.match(words[compiler.position])) break;
  }
  llvm::SmallVector<llvm::StringRef> parts;
  if (!known.match(compiler.name, &parts)) return compiler;
  compiler.is_known = true;
  compiler.machine = parts[2].str();
  compiler.is_for_cpp = parts[3].ends_with("++");
  // `cc` is a link to the system's compiler.
  std::error_code missing;
  const std::string real = std::filesystem::canonical(words[compiler.position], missing).filename().string();
  compiler.is_gcc = !parts[3].starts_with("clang") && real.find("clang") == std::string::npos;
  return compiler;
}

/// Puts what `-Wp,` and `-Xclang` hand on in their place.
Flags unwrapped(const Flags& words) {
  Flags plain;
  for (const std::string& word : words) {
    if (word.starts_with("-Wp,")) {
      for (const llvm::StringRef part : llvm::split(llvm::StringRef(word).drop_front(4), ','))
        plain.push_back(part.str());
    } else if (word != "-Xclang" && word != "-Xpreprocessor") {
      plain.push_back(word);
    }
  }
  return plain;
}

void drop(const Flags& flags, std::string_view why, Source& source) {
  if (flags.empty()) return;
  Flags doubtful = flags;
  std::erase_if(doubtful, is_harmless);
  source.notes.push_back(fmt::format("dropped {}, {}{}", fmt::join(flags, " "), why,
                                     doubtful.empty() ? "" : "; so nothing is proved infeasible"));
  if (!doubtful.empty())
    source.proof_obstacle = fmt::format("the flag `{}`, which had to be dropped", doubtful.front());
}

bool chooses_target(const std::string& flag) {
  return flag.starts_with("--target=") || flag == "-target" || flag == "-m32" || flag == "-mx32";
}

bool is_unknown_to_clang(const std::string& flag) {
  namespace options = clang_driver::options;
  const std::array words{flag.c_str(), "value"};
  unsigned missing_index = 0;
  unsigned missing_count = 0;
  return clang_driver::getDriverOptTable()
      .ParseArgs(words, missing_index, missing_count, llvm::opt::Visibility(options::ClangOption))
      .hasArg(options::OPT_UNKNOWN);
}

void drop_unsupported(Source& source) {
  const llvm::Regex unsupported(kUnsupportedFlags);
  const llvm::Regex real(kRealFlags);
  Flags dropped;
  std::erase_if(source.flags, [&](const std::string& flag) {
    if (real.match(flag)) {
      source.real_arithmetic = '`' + flag + '`';
      source.notes.push_back(
          fmt::format("dropped {}; so nothing is proved about functions that have floating values", flag));
      return true;
    }
    const bool is_lost = flag.starts_with("--sysroot=") &&
                         !std::filesystem::exists(source.directory / flag.substr(flag.find('=') + 1));
    if (is_lost || unsupported.match(flag)) dropped.push_back(flag);
    return !dropped.empty() && dropped.back() == flag;
  });
  drop(dropped, "which the analysis and the tests cannot follow", source);
}

/// Those of `flags` that Clang takes after `first`, and the others.
std::pair<Flags, Flags> sift(const Flags& first, const Flags& flags, bool is_for_cpp) {
  const auto works = [&](Flags words) {
    words.insert(words.begin(), first.begin(), first.end());
    return describe_machine(words, is_for_cpp).has_value();
  };
  if (flags.empty() || works(flags)) return {flags, {}};
  std::pair<Flags, Flags> parts;
  for (const std::string& flag : flags) (works({flag}) ? parts.first : parts.second).push_back(flag);
  return parts;
}

}  // namespace

Flags meaningful_flags(const Flags& words) {
  namespace options = clang_driver::options;
  const Flags plain = unwrapped(words);
  std::vector<const char*> pointers;
  for (const std::string& word : plain) pointers.push_back(word.c_str());
  unsigned missing_index = 0;
  unsigned missing_count = 0;
  const llvm::opt::InputArgList list = clang_driver::getDriverOptTable().ParseArgs(
      pointers, missing_index, missing_count, llvm::opt::Visibility(options::ClangOption));

  Flags flags;
  for (const llvm::opt::Arg* argument : list) {
    const auto is = [&](auto... kinds) { return (argument->getOption().matches(kinds) || ...); };
    const std::string& word = plain[argument->getIndex()];
    const llvm::StringRef value = argument->getNumValues() != 0 ? argument->getValue() : "";
    if (is(options::OPT_x)) {
      if (value == "c" || value == "c++") flags.push_back("-x" + value.str());
    } else if (is(options::OPT__sysroot_EQ, options::OPT_isysroot)) {
      flags.push_back("--sysroot=" + value.str());
    } else if (word == "-Os" || word == "-Oz") {
      flags.emplace_back("-D__OPTIMIZE_SIZE__=1");
    } else if (word == "-fno-hosted") {
      flags.emplace_back("-ffreestanding");
    } else if (word.starts_with("-Wno-error=")) {
      // GCC ignores a warning that it does not know only in this form.
      flags.push_back("-Wno-" + word.substr(word.find('=') + 1));
    } else if (!is(options::OPT_INPUT, options::OPT__DASH_DASH, options::OPT_o, options::OPT_B,
                   options::OPT_Xassembler, options::OPT_Link_Group) &&
               !is_harmless(word)) {
      flags.push_back(word);
      if (argument->getNumValues() != 0 && !llvm::StringRef(word).ends_with(value))
        flags.push_back(value.str());
    }
  }
  return flags;
}

bool is_compiler(const std::string& word) {
  return !word.starts_with('-') && compiler_of({word}).is_known;
}

bool is_gcc(const std::string& word) {
  return compiler_of({word}).is_gcc;
}

void take_toolchain(const Flags& words, Source& source) {
  const Compiler compiler = compiler_of(words);
  if (compiler.is_gcc && !compiler.machine.empty() && !is_this_machine(compiler.machine))
    source.target.toolchain.command =
        toolchain_command({words.begin() + static_cast<std::ptrdiff_t>(compiler.position), words.end()});
}

void take_command(const Flags& words, Source& source) {
  const Compiler compiler = compiler_of(words);
  source.flags = meaningful_flags(without_cmake_pch(
      {words.begin() + std::min(compiler.position + 1, words.size()), words.end()}, source.directory));
  source.is_built_by_gcc = compiler.is_gcc;
  if (compiler.is_for_cpp && !is_cpp(source) && std::ranges::count(source.flags, "-xc") == 0)
    source.flags.emplace_back("-xc++");

  const bool is_cross = !compiler.machine.empty() && !is_this_machine(compiler.machine);
  if (!compiler.is_known || (is_cross && !describe_machine({"--target=" + compiler.machine}))) {
    source.unknown_compiler = compiler.name;
    // Its own options may mean anything to Clang, or nothing.
    const llvm::Regex portable("^(-[DUI]|-isystem|-include|-std=|-xc|--target=|-target|[^-])");
    if (!compiler.is_known)
      std::erase_if(source.flags, [&](const std::string& flag) { return !portable.match(flag); });
  } else if (is_cross) {
    source.flags.insert(source.flags.begin(), "--target=" + compiler.machine);
    take_toolchain(words, source);
    // On bare Arm, GCC differs from Clang in this.
    if (compiler.machine.starts_with("arm") && compiler.machine.ends_with("-eabi") &&
        std::ranges::count(words, "-fno-short-enums") == 0)
      source.flags.emplace_back("-fshort-enums");
  }
}

void settle_flags(Source& source) {
  drop_unsupported(source);
  Flags target;
  Flags doubtful;
  for (auto flag = source.flags.begin(); flag != source.flags.end(); ++flag) {
    if (*flag == "-target" && flag + 1 != source.flags.end()) {
      flag = source.flags.erase(flag);
      flag->insert(0, "--target=");
    }
    const bool is_value = flag != source.flags.begin() && (flag[-1] == "-Xclang" || flag[-1] == "-mllvm");
    if (chooses_target(*flag)) {
      target.push_back(*flag);
    } else if (!is_value && *flag != "-mllvm" &&
               (flag->starts_with("-m") || flag->starts_with("-f") || flag->find("specs=") < 3 ||
                is_unknown_to_clang(*flag))) {
      doubtful.push_back(*flag);
    }
  }
  if (!target.empty() && !describe_machine(target))
    throw InputError(fmt::format("{}: Clang does not know the target of {}", source.file.string(),
                                 fmt::join(target, " ")));
  const auto [known, unknown] = sift(target, doubtful, is_cpp(source));
  for (const std::string& flag : unknown) std::erase(source.flags, flag);
  drop(unknown, "which Clang does not take", source);
  if (!source.unknown_compiler.empty() && target.empty()) {
    source.notes.push_back(
        fmt::format("Clang does not know the target of `{}`, so types have this machine's sizes and "
                    "nothing is proved infeasible; name one like it with `-- --target=TRIPLE`",
                    source.unknown_compiler));
    source.proof_obstacle =
        fmt::format("the compiler `{}`, whose sizes of types are not known", source.unknown_compiler);
  }
  Toolchain toolchain = std::exchange(source.target.toolchain, {});
  if (target.empty()) return;

  Flags words = target;
  words.insert(words.end(), known.begin(), known.end());
  const MachineKind machine = describe_machine(words, is_cpp(source)).value();
  if (llvm::Triple(machine.triple).getArch() == llvm::Triple::x86)
    source.real_arithmetic = "the extra precision of the x87";
  if (is_this_machine(machine.triple)) {
    std::erase_if(source.flags, chooses_target);
    return;
  }
  // A second target is the user's, and overrides the compiler's.
  if (target.size() == 1) source.target.toolchain = std::move(toolchain);
  std::ranges::copy_if(known, std::back_inserter(target),
                       [](const std::string& flag) { return flag.starts_with("-m"); });
  for (const std::string& flag : target) std::erase(source.flags, flag);
  if (!machine.has_signed_char) source.flags.emplace_back("-funsigned-char");
  source.target.flags = std::move(target);
  if (!source.target.toolchain.command.empty()) ask_toolchain(machine, source);
  source.target.uses_host_library = source.target.toolchain.command.empty() &&
                                    std::ranges::none_of(source.flags, [](const std::string& flag) {
                                      return flag.starts_with("--sysroot");
                                    });
}

}  // namespace logicov::frontend
