#include "cli/program.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "cli/table_command.h"
#include "model/error.h"

namespace logicov {

ExitStatus run_program(std::vector<std::string> arguments) {
  CLI::App app("Finds the inputs that meet coverage criteria, or proves that none can.", "logicov");
  app.set_version_flag("--version", "logicov " LOGICOV_VERSION);
  app.require_subcommand(1);
  const std::vector<Command> commands{add_table_command(app), add_criteria_command(app)};
  try {
    std::ranges::reverse(arguments);  // CLI11 takes them from the back.
    app.parse(arguments);
    return std::ranges::find_if(commands, [](const Command& command) { return command.options->parsed(); })
        ->run();
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? ExitStatus::done : ExitStatus::bad_input;
  } catch (const InputError& error) {
    fmt::print(stderr, "logicov: {}\n", error.what());
    return ExitStatus::bad_input;
  } catch (const std::exception& error) {
    fmt::print(stderr, "logicov: internal error: {}\n", error.what());
    return ExitStatus::our_fault;
  }
}

}  // namespace logicov
