#include "cli/command.h"

#include <CLI/CLI.hpp>

namespace logicov::cli {

CLI::Option* add_repeatable(CLI::App& command, const char* name, std::vector<std::string>& values,
                            const char* kind, const std::string& help) {
  return command.add_option(name, values, help)->allow_extra_args(false)->type_name(kind);
}

}  // namespace logicov::cli
