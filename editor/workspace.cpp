#include "editor/workspace.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/FileSystem.h>

#include "frontend/compile.h"
#include "frontend/driver/parse.h"
#include "measure/build_folder.h"
#include "model/error.h"
#include "project/files.h"
#include "project/unsaved_analysis.h"

namespace logicov::editor {
namespace {

namespace fs = std::filesystem;

/// Relative to `folder`. Empty if it has none.
std::string build_in(const fs::path& folder) {
  for (const char* build : {".", "build"}) {
    if (fs::exists(folder / build / "compile_commands.json")) return build;
  }
  return "";
}

fs::path project_of(const fs::path& file) {
  std::optional<fs::path> built;
  for (fs::path folder = file; folder.has_relative_path();) {
    folder = folder.parent_path();
    if (fs::exists(folder / "logicov.toml")) return folder;
    if (!built && !build_in(folder).empty()) built = folder;
    if (fs::exists(folder / ".git")) break;
  }
  return built.value_or(file.parent_path());
}

/// The one that shares the most folders with `file`, and of those one with its stem.
fs::path nearest_to(const fs::path& file, const std::vector<fs::path>& built) {
  return std::ranges::max(built, {}, [&](const fs::path& other) {
    const auto shared = std::distance(
        file.begin(), std::mismatch(file.begin(), file.end(), other.begin(), other.end()).first);
    return std::tuple(frontend::is_source_file(other), other.stem() == file.stem(), shared);
  });
}

}  // namespace

Settings enter_project_of(const fs::path& file, const SettingsReader& read_settings) {
  std::error_code missing;  // A new file's folder may not be there yet.
  fs::current_path(project_of(file), missing);
  Settings settings = read_settings(project::short_path(file));
  if (settings.analysis.build.empty()) settings.analysis.build = build_in(".");
  return settings;
}

frontend::Source source_of(const Document& document, const Settings& settings,
                           const std::map<fs::path, std::string>& others) {
  const project::AnalysisOptions& analysis = settings.analysis;
  const fs::path file = project::short_path(document.path());
  const bool is_guessed =
      !analysis.build.empty() && !analysis.project().has(file) && !analysis.project().files().empty();
  const fs::path model =
      is_guessed ? nearest_to(project::whole_path(file), analysis.project().files()) : file;
  frontend::Source source = analysis.source_for(model, project::unsaved_criteria());
  if (is_guessed) {
    const bool is_cpp = frontend::is_cpp(source);
    source.file = file;
    source.other_configurations.clear();
    if (file.extension() == ".h" && is_cpp) {
      source.flags.emplace_back("-xc++");
    } else if (frontend::is_cpp({.file = file}) != is_cpp) {
      std::erase_if(source.flags, [](const std::string& flag) {
        return flag.starts_with("-std=") || flag.starts_with("-x");
      });
    }
  }
  source.text = document.text();
  source.overlays = others;
  source.overlays.erase(document.path());
  return source;
}

std::string write_tests(const fs::path& file, const std::string& function, const Settings& settings) {
  constexpr double kSeconds = 3600;
  std::vector<std::string> words{llvm::sys::fs::getMainExecutable(nullptr, nullptr), "generate",
                                 "--function=" + function};
  if (!settings.names_output) words.emplace_back("--output=logicov-tests");
  if (!settings.analysis.build.empty()) words.push_back("--build=" + settings.analysis.build);
  const std::string name = project::short_path(file).string();
  words.push_back(name.starts_with('-') ? "./" + name : name);
  const measure::BuildFolder::Outcome outcome = measure::BuildFolder().run(words, kSeconds);
  const std::size_t wrote = outcome.output.rfind("\nWrote ");
  if (wrote == std::string::npos) throw InputError(llvm::StringRef(outcome.output).trim().str());
  return llvm::StringRef(outcome.output).substr(wrote).trim().str();
}

}  // namespace logicov::editor
