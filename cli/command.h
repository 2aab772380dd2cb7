// What the subcommands have in common.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace logicov {

enum class ExitStatus { done = 0, check_failed = 1, bad_input = 2, our_fault = 3 };

/// A subcommand's options, and what to do once they have been parsed.
struct Command {
  CLI::App* options = nullptr;
  std::function<ExitStatus()> run;
  std::vector<std::string>* compiler_flags = nullptr;  ///< Gets what follows `--`, if it takes any.
};

}  // namespace logicov
