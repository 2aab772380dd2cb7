// The language server. It only passes messages, and never runs Clang or a solver itself.
#pragma once

#include "editor/workspace.h"
#include "project/exit_status.h"

namespace logicov::editor {

/// Serves on standard input and output until the client ends that. The process must have no other thread.
project::ExitStatus serve(const SettingsReader& read_settings, const std::string& version);

}  // namespace logicov::editor
