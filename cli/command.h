// What the subcommands have in common.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "project/exit_status.h"

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace logicov::cli {

/// A subcommand's options, and what to do once they have been parsed.
struct Command {
  CLI::App* options = nullptr;
  std::function<project::ExitStatus()> run;
  std::vector<std::string>* compiler_flags = nullptr;  ///< Gets what follows `--`, if it takes any.
};

/// An option that takes one value each time that it is given.
CLI::Option* add_repeatable(CLI::App& command, const char* name, std::vector<std::string>& values,
                            const char* kind, const std::string& help);

/// A command line with the same results as `command`, which has been parsed and configured. The options that
/// change none are left out, so that a report does not depend on them.
std::vector<std::string> recorded_command(const CLI::App& command, const std::vector<std::string>& flags);

}  // namespace logicov::cli
