#include "frontend/driver/database.h"

#include <algorithm>
#include <array>
#include <ranges>

#include <clang/Tooling/JSONCompilationDatabase.h>
#include <fmt/format.h>
#include <llvm/Support/VirtualFileSystem.h>

#include "frontend/driver/flags.h"
#include "model/error.h"
#include "model/text.h"

namespace logicov::frontend {

BuildDatabase::BuildDatabase(const std::filesystem::path& build)
    : path_(std::filesystem::is_directory(build) ? build / "compile_commands.json" : build) {
  std::string error;
  std::unique_ptr<clang::tooling::CompilationDatabase> database =
      clang::tooling::JSONCompilationDatabase::loadFromBuffer(contents_of(path_), error,
                                                              clang::tooling::JSONCommandLineSyntax::Gnu);
  if (!database) throw InputError(fmt::format("{}: {}", path_.string(), error));
  database = clang::tooling::expandResponseFiles(std::move(database), llvm::vfs::getRealFileSystem());
  for (const clang::tooling::CompileCommand& command : database->getAllCompileCommands()) {
    const std::filesystem::path directory =
        std::filesystem::absolute(path_.parent_path() / command.Directory);
    const std::filesystem::path file = std::filesystem::weakly_canonical(directory / command.Filename);
    commands_.emplace(file, std::pair(directory, command.CommandLine));
  }
}

std::vector<std::filesystem::path> BuildDatabase::files() const {
  std::vector<std::filesystem::path> files;
  std::ranges::unique_copy(std::views::keys(commands_), std::back_inserter(files));
  return files;
}

bool BuildDatabase::has(const std::filesystem::path& file) const {
  return commands_.contains(std::filesystem::weakly_canonical(std::filesystem::absolute(file)));
}

Source BuildDatabase::source_of(const std::filesystem::path& file) const {
  if (!has(file)) throw InputError(fmt::format("{}: has no command for {}", path_.string(), file.string()));
  std::vector<Source> sources;
  for (auto [command, end] =
           commands_.equal_range(std::filesystem::weakly_canonical(std::filesystem::absolute(file)));
       command != end; ++command) {
    Source source{.file = file, .directory = command->second.first};
    take_command(command->second.second, source);
    if (std::ranges::count(sources, source.flags, &Source::flags) == 0) sources.push_back(std::move(source));
  }
  sources.front().other_configurations.assign(sources.begin() + 1, sources.end());
  return sources.front();
}

}  // namespace logicov::frontend
