// Where a file's project is, and how that has it compiled. These functions change the current folder, so they
// are for workers.
#pragma once

#include "editor/document.h"
#include "project/analysis_options.h"

namespace logicov::editor {

struct Settings {
  project::AnalysisOptions analysis;
  bool names_output = false;  ///< The configuration says where tests go.
};

/// Gives what the configuration in the current folder says about a file. Throws `InputError`.
using SettingsReader = std::function<Settings(const std::filesystem::path&)>;

/// Goes to the nearest folder above `file` that has a `logicov.toml` or a `compile_commands.json`, which may
/// be in `build/`. Without one, goes to the file's own.
Settings enter_project_of(const std::filesystem::path& file, const SettingsReader& read_settings);

/// `others` are the open files, whose texts stand in for those on the disk. A file with no compile command
/// takes that of the nearest file that has one.
frontend::Source source_of(const Document& document, const Settings& settings,
                           const std::map<std::filesystem::path, std::string>& others);

/// Runs `logicov generate` for one function, and gives its last line. Throws `InputError` if that fails.
std::string write_tests(const std::filesystem::path& file, const std::string& function,
                        const Settings& settings);

}  // namespace logicov::editor
