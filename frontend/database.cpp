#include "frontend/database.h"

#include <clang/Tooling/JSONCompilationDatabase.h>
#include <fmt/format.h>
#include <llvm/Support/VirtualFileSystem.h>

#include <algorithm>
#include <array>

#include "model/error.h"

namespace logicov {
namespace {

/// These take a value, in the same word or in the next.
constexpr std::array kValueFlags{"-D",      "-U",         "-I",       "-isystem",
                                 "-iquote", "-idirafter", "-include", "-imacros"};
constexpr std::array kLanguageFlags{
    "-std=",          "-ansi",         "-nostdinc",     "-pthread", "-fsigned-char",   "-funsigned-char",
    "-fshort-enums",  "-fshort-wchar", "-fpack-struct", "-fwrapv",  "-fms-extensions", "-fgnu89-inline",
    "-ffreestanding", "-xc++",         "-fno-strict-",  "-m32",     "--target="};

}  // namespace

std::vector<std::string> meaningful_flags(const std::vector<std::string>& words) {
  std::vector<std::string> flags;
  for (std::size_t index = 0; index < words.size(); ++index) {
    const auto starts = [&](const char* prefix) { return words[index].starts_with(prefix); };
    if (!std::ranges::any_of(kValueFlags, starts) && !std::ranges::any_of(kLanguageFlags, starts)) continue;
    flags.push_back(words[index]);
    if (std::ranges::count(kValueFlags, words[index]) != 0 && index + 1 < words.size())
      flags.push_back(words[++index]);
  }
  return flags;
}

Source source_in_build(const std::filesystem::path& build, const std::filesystem::path& file) {
  const std::filesystem::path path =
      std::filesystem::is_directory(build) ? build / "compile_commands.json" : build;
  std::string error;
  std::unique_ptr<clang::tooling::CompilationDatabase> database =
      clang::tooling::JSONCompilationDatabase::loadFromFile(path.string(), error,
                                                            clang::tooling::JSONCommandLineSyntax::Gnu);
  if (!database) throw InputError(fmt::format("{}: {}", path.string(), error));
  database = clang::tooling::expandResponseFiles(std::move(database), llvm::vfs::getRealFileSystem());
  const auto commands =
      database->getCompileCommands(std::filesystem::absolute(file).lexically_normal().string());
  if (commands.empty())
    throw InputError(fmt::format("{}: has no command for {}", path.string(), file.string()));
  return {.file = file,
          .flags = meaningful_flags(commands.front().CommandLine),
          .directory = commands.front().Directory};
}

}  // namespace logicov
