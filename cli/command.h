// What the subcommands have in common.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace logicov {

enum class ExitStatus { done = 0, check_failed = 1, bad_input = 2, our_fault = 3 };

/// A subcommand's options, and what to do once they have been parsed.
struct Command {
  CLI::App* options = nullptr;
  std::function<ExitStatus()> run;
  std::vector<std::string>* compiler_flags = nullptr;  ///< Gets what follows `--`, if it takes any.
};

/// An option that takes one value each time that it is given.
CLI::Option* add_repeatable(CLI::App& command, const char* name, std::vector<std::string>& values,
                            const char* kind, const std::string& help);

}  // namespace logicov
