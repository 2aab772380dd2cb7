#include "cli/program.h"

#include <algorithm>
#include <filesystem>

#include <fmt/format.h>
#include <CLI/CLI.hpp>
#include <csignal>

#include "cli/copy_command.h"
#include "cli/dump_command.h"
#include "cli/generate_command.h"
#include "cli/graph_command.h"
#include "cli/measure_command.h"
#include "cli/mutate_command.h"
#include "cli/query_command.h"
#include "cli/report_commands.h"
#include "cli/table_command.h"
#include "cli/teaching_commands.h"
#include "model/error.h"
#include "project/work.h"

namespace logicov::cli {

namespace {

project::ExitStatus run_command(std::vector<std::string> arguments) {
  CLI::App app("Finds the inputs that meet coverage criteria, or proves that none can.", "logicov");
  app.set_version_flag("--version", "logicov " LOGICOV_VERSION);
  app.require_subcommand(1);
  const std::vector<Command> commands{
      add_generate_command(app), add_merge_command(app),   add_query_command(app),
      add_lsp_command(app),      add_measure_command(app), add_mutate_command(app),
      add_report_command(app),   add_review_command(app),  add_self_test_command(app),
      add_table_command(app),    add_graph_command(app),   add_criteria_command(app),
      add_exercise_command(app), add_grade_command(app),   add_practice_command(app),
      add_copy_command(app),     add_dump_command(app)};
  // A command that is added after this would inherit it.
  app.footer(
      "To measure your own tests, build them with `logicov cc` or `logicov c++` as the compiler. "
      "LOGICOV_CRITERIA names the criteria.");
  for (const Command& command : commands) {
    const auto dashes = std::ranges::find(arguments, "--");
    if (command.compiler_flags == nullptr || dashes == arguments.end() ||
        !command.options->check_name(arguments.front()))
      continue;
    command.compiler_flags->assign(dashes + 1, arguments.end());
    arguments.erase(dashes, arguments.end());
  }
  try {
    if (!arguments.empty() && (arguments[0] == "cc" || arguments[0] == "c++"))
      return static_cast<project::ExitStatus>(
          stand_in_for_compiler({arguments.begin() + 1, arguments.end()}, arguments[0] == "c++"));
    std::ranges::reverse(arguments);  // CLI11 takes them from the back.
    app.parse(arguments);
    return std::ranges::find_if(commands, [](const Command& command) { return command.options->parsed(); })
        ->run();
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? project::ExitStatus::done : project::ExitStatus::bad_input;
  } catch (const InputError& error) {
    fmt::print(stderr, "logicov: {}\n", error.what());
    return project::ExitStatus::bad_input;
  } catch (const std::filesystem::filesystem_error& error) {
    fmt::print(stderr, "logicov: {}: {}\n", error.path1().string(), error.code().message());
    return project::ExitStatus::bad_input;
  } catch (const std::exception& error) {
    if (std::ferror(stdout) != 0) return project::ExitStatus::bad_input;
    fmt::print(stderr, "logicov: internal error: {}\n", error.what());
    return project::ExitStatus::our_fault;
  }
}

}  // namespace

project::ExitStatus run_program(std::vector<std::string> arguments) {
  project::keep_freed_memory();
  // Past a limit on the size of files, a write then fails like any other.
  std::signal(SIGXFSZ, [](int /*signal*/) {});
  try {
    const project::ExitStatus status = run_command(std::move(arguments));
    if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return status;
    fmt::print(stderr, "logicov: cannot write to standard output\n");
  } catch (const std::system_error&) {
    return project::ExitStatus::bad_input;  // Nor can it write to standard error.
  }
  return project::ExitStatus::bad_input;
}

}  // namespace logicov::cli
