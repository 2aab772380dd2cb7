#include "cli/mutate_command.h"

#include <CLI/CLI.hpp>

#include "cli/configuration.h"
#include "cli/options.h"
#include "project/mutation_run.h"

namespace logicov::cli {

Command add_mutate_command(CLI::App& app) {
  const auto request = std::make_shared<project::MutateRequest>();
  CLI::App* command = app.add_subcommand(
      "mutate", "Find the mutants that your own tests miss, and write tests that kill them");
  command
      ->add_option("suites", request->suites,
                   "A CMake project with tests, or a build folder or test programs made with "
                   "LOGICOV_CRITERIA=mutation")
      ->type_name("SUITE");
  add_output_options(*command, request->pipeline.output);
  add_selection_options(*command, request->pipeline.analysis, nullptr);
  add_budget_option(*command, request->pipeline.analysis);
  add_keeping_options(*command, request->pipeline.output);
  command
      ->add_option("--timeout", request->seconds,
                   "For one mutant's run (default: 1 s, plus five times the program's own time)")
      ->type_name("SECONDS")
      ->check(CLI::PositiveNumber.description(""));
  add_repeatable(*command, "--writable", request->writable, "DIR",
                 "Let mutants write here; / turns the sandbox off");
  add_build_option(*command, request->pipeline.analysis,
                   "Count all the sources of this build; with no SUITE, run its tests");
  add_configuration_option(*command);
  command->footer("Flags for CMake go last, after --: -- -DBUILD_TESTING=ON");
  return {command,
          [=] {
            configure_traced_run(*command, request->pipeline);
            return project::mutate(*request);
          },
          &request->cmake_flags};
}

}  // namespace logicov::cli
