#include "frontend/driver/toolchain.h"

#include <clang/Frontend/CompilerInvocation.h>
#include <clang/Frontend/Utils.h>
#include <clang/Lex/HeaderSearchOptions.h>
#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileUtilities.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/Regex.h>

#include "frontend/driver/build_macros.h"
#include "frontend/driver/clang_versions.h"
#include "frontend/driver/parse.h"

namespace logicov::frontend {
namespace {

/// A file of specs can name programs, so only those that come with compilers are passed on.
constexpr const char* kQueryFlags =
    "^(-m.*|-O[0-3sgz]?|-std=.*|-ansi|-nostdinc.*|--sysroot=/"
    ".*|--?specs=(nano|nosys|rdimon|picolibc)\\.specs|"
    "-f(no-)?((un)?signed-char|short-(enums|wchar)|freestanding|hosted))$";

/// Clang keeps its own of these, since they describe the compiler or its built-in types, and not the target.
constexpr const char* kCompilersMacros =
    "^(__(GNU[CG].*|GCC_.*|GXX_.*|STDC.*|cplusplus|cpp_.*|has_.*|VERSION__|OPTIMIZE.*|NO_INLINE__|EXCEPTIONS|"
    "DEPRECATED|ATOMIC_.*|STRICT_ANSI__|PRAGMA.*|(USER_LABEL|REGISTER)_PREFIX__|(PIC|pic|PIE|pie)__|SIZEOF_.*"
    "|"
    "FINITE_MATH_ONLY__|(B?FLT|DBL|LDBL|DEC).*|(SIZE|PTRDIFF|WCHAR|WINT|CHAR8|CHAR16|CHAR32)_.*|.*(FRACT|"
    "ACCUM).*|"
    "U?[QHSDT][QA]_.*|flash.*|FLASH.*|MEMX|vector|pixel|bool)|_FORTIFY_SOURCE|vector|pixel|bool)$";

/// C++ tests are written with these types, and must mean the same by them on the host.
constexpr const char* kIntegerMacros = "^__U?INT.*";

struct CompilerAnswer {
  std::map<std::string, std::pair<std::string, std::string>> macros;  ///< By name: the head and the body.
  std::vector<std::string> folders;
};

std::optional<CompilerAnswer> answer_to(const std::vector<std::string>& command, bool is_for_cpp) {
  const llvm::ErrorOr<std::string> program = llvm::sys::findProgramByName(command.front());
  llvm::SmallString<128> log;
  if (!program || llvm::sys::fs::createTemporaryFile("logicov", "txt", log)) return std::nullopt;
  const llvm::FileRemover remover(log);
  std::vector<llvm::StringRef> words(command.begin(), command.end());
  words.insert(words.end(), {"-E", "-dM", "-v", "-x", is_for_cpp ? "c++" : "c", "-"});
  constexpr unsigned kSeconds = 30;
  if (llvm::sys::ExecuteAndWait(*program, words, std::nullopt, {llvm::StringRef(), log.str(), log.str()},
                                kSeconds) != 0)
    return std::nullopt;
  const auto text = llvm::MemoryBuffer::getFile(log);
  if (!text) return std::nullopt;

  CompilerAnswer answer;
  for (llvm::StringRef line : llvm::split((*text)->getBuffer(), '\n')) {
    if (line.consume_front("#define ")) {
      const auto [head, body] = line.split(' ');
      answer.macros[head.split('(').first.str()] = {head.str(), body.str()};
    } else if (line.consume_front(" ") && line.starts_with("/") && llvm::sys::fs::is_directory(line)) {
      answer.folders.push_back(std::filesystem::canonical(line.str()).string());
    }
  }
  return answer;
}

/// Clang's own headers go just before GCC's, which are written for GCC's builtins.
std::vector<std::string> header_flags(std::vector<std::string> folders) {
  const auto own = std::ranges::find_if(
      folders, [](const std::string& folder) { return std::filesystem::exists(folder + "/stdarg.h"); });
  if (own != folders.end()) {
    const auto invocation = clang::createInvocation({LOGICOV_CLANG, "-fsyntax-only", "-x", "c", "-"});
    folders.insert(own, invocation->getHeaderSearchOpts().ResourceDir + "/include");
  }
  std::vector<std::string> flags{"-nostdinc"};

  for (const std::string& folder : folders) flags.insert(flags.end(), {"-isystem", folder});
  return flags;
}

}  // namespace

std::vector<std::string> toolchain_command(const std::vector<std::string>& words) {
  // A relative path could lead to a program that came with the sources.
  const std::filesystem::path compiler = words.front();
  const llvm::ErrorOr<std::string> program = llvm::sys::findProgramByName(words.front());
  if ((compiler.has_parent_path() && compiler.is_relative()) || !program ||
      !llvm::sys::fs::can_execute(*program))
    return {};
  const llvm::Regex asked(kQueryFlags);
  // Committed files name it, so it has no folder if the `PATH` leads to it.
  const llvm::ErrorOr<std::string> by_name = llvm::sys::findProgramByName(compiler.filename().string());
  std::vector<std::string> command{by_name && llvm::sys::fs::equivalent(*by_name, *program)
                                       ? compiler.filename().string()
                                       : words.front()};
  std::copy_if(words.begin() + 1, words.end(), std::back_inserter(command),
               [&](const std::string& word) { return asked.match(word); });
  return command;
}

std::vector<std::string> identity_flags_of(const std::vector<std::string>& words) {
  const std::vector<std::string> command = toolchain_command(words);
  const std::optional<CompilerAnswer> answer = command.empty() ? std::nullopt : answer_to(command, false);
  std::vector<std::string> flags;
  for (const char* name : {"__GNUC__", "__GNUC_MINOR__", "__GNUC_PATCHLEVEL__", "__OPTIMIZE__"}) {
    if (!answer) break;
    flags.push_back(fmt::format("-U{}{}", kGccPrefix, name));
    if (const auto macro = answer->macros.find(name); macro != answer->macros.end())
      flags.push_back(fmt::format("-D{}{}={}", kGccPrefix, name, macro->second.second));
  }
  return flags;
}

void ask_toolchain(const MachineKind& machine, Source& source) {
  Toolchain& toolchain = source.target.toolchain;
  const std::string name = std::filesystem::path(toolchain.command.front()).filename().string();
  const std::optional<CompilerAnswer> answer = answer_to(toolchain.command, is_cpp(source));
  if (!answer) {
    source.notes.push_back(fmt::format(
        "`{}` does not take the file's flags, so the host's library headers stand in for its own", name));
    toolchain = {};
    return;
  }

  toolchain.flags = header_flags(answer->folders);
  const llvm::Regex compilers(kCompilersMacros);
  const llvm::Regex integers(kIntegerMacros);
  const auto is_taken = [&](const std::string& macro) {
    return !compilers.match(macro) && !(is_cpp(source) && integers.match(macro));
  };
  for (const std::string& macro : machine.macros) {
    if (is_taken(macro) && !answer->macros.contains(macro)) toolchain.flags.push_back("-U" + macro);
  }
  for (const auto& [macro, definition] : answer->macros) {
    if (is_taken(macro))
      toolchain.flags.insert(toolchain.flags.end(),
                             {"-U" + macro, fmt::format("-D{}={}", definition.first, definition.second)});
  }
  for (const auto& [macro, size] : machine.sizes) {
    const auto own = answer->macros.find(macro);
    if (own == answer->macros.end() || own->second.second == std::to_string(size)) continue;
    source.notes.push_back(
        fmt::format("`{}` is {} for `{}` and {} for Clang, so nothing is proved infeasible", macro,
                    own->second.second, name, size));
    source.proof_obstacle = fmt::format("the compiler `{}`, whose sizes of types are not Clang's", name);
  }
}

}  // namespace logicov::frontend
