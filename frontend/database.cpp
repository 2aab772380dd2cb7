#include "frontend/database.h"

#include <clang/Tooling/JSONCompilationDatabase.h>
#include <fmt/format.h>
#include <llvm/Support/VirtualFileSystem.h>

#include <algorithm>
#include <array>

#include <ranges>
#include "model/error.h"
#include "model/text.h"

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

BuildDatabase::BuildDatabase(const std::filesystem::path& build)
    : path_(std::filesystem::is_directory(build) ? build / "compile_commands.json" : build) {
  std::string error;
  std::unique_ptr<clang::tooling::CompilationDatabase> database =
      clang::tooling::JSONCompilationDatabase::loadFromBuffer(
          without_byte_order_mark(contents_of(path_)), error, clang::tooling::JSONCommandLineSyntax::Gnu);
  if (!database) throw InputError(fmt::format("{}: {}", path_.string(), error));
  database = clang::tooling::expandResponseFiles(std::move(database), llvm::vfs::getRealFileSystem());
  for (const clang::tooling::CompileCommand& command : database->getAllCompileCommands()) {
    const std::filesystem::path directory =
        std::filesystem::absolute(path_.parent_path() / command.Directory);
    const std::filesystem::path file = std::filesystem::weakly_canonical(directory / command.Filename);
    sources_.try_emplace(
        file, Source{.file = file, .flags = meaningful_flags(command.CommandLine), .directory = directory});
  }
}

std::vector<std::filesystem::path> BuildDatabase::files() const {
  const auto files = std::views::keys(sources_);
  return {files.begin(), files.end()};
}

bool BuildDatabase::has(const std::filesystem::path& file) const {
  return sources_.contains(std::filesystem::weakly_canonical(std::filesystem::absolute(file)));
}

Source BuildDatabase::source_of(const std::filesystem::path& file) const {
  if (!has(file)) throw InputError(fmt::format("{}: has no command for {}", path_.string(), file.string()));
  Source source = sources_.at(std::filesystem::weakly_canonical(std::filesystem::absolute(file)));
  source.file = file;
  return source;
}

}  // namespace logicov
