// The work of the language server. Each piece runs in a worker, so that it can be stopped at once and may
// crash.
#pragma once

#include "editor/presentation.h"
#include "editor/workspace.h"
#include "project/unsaved_analysis.h"

namespace logicov::editor {

struct JobInput {
  const Document& document;
  std::map<std::filesystem::path, std::string> open_files;
  const SettingsReader& read_settings;
};

/// A file that cannot be analysed gives one diagnostic with the cause.
Findings find_all(const JobInput& input, project::Depth depth);

/// Null if there is no condition at the place, or the file does not compile.
Json hover_at(const JobInput& input, Position position);

/// Gives a message for the user. Throws `InputError`.
std::string write_tests_for(const JobInput& input, const std::string& function);

}  // namespace logicov::editor
