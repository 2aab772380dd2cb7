#include "cli/options.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include "cli/choice.h"

namespace logicov::cli {

void add_selection_options(CLI::App& command, project::AnalysisOptions& options, const char* usual_criteria) {
  if (usual_criteria != nullptr)
    add_repeatable(
        command, "--criterion", options.criteria, "LIST",
        fmt::format("Coverage criteria, separated by commas; `logicov criteria` lists them (default: {})",
                    usual_criteria))
        ->delimiter(',');
  add_repeatable(command, "--function", options.functions, "NAME", "Take only this function's requirements")
      ->delimiter(',');
}

void add_budget_option(CLI::App& command, project::AnalysisOptions& options) {
  constexpr double kMaxSeconds = 1e6;
  command
      .add_option(
          "--budget", options.seconds,
          fmt::format("Wall time of the search and the proofs, for each file (default: {})", options.seconds))
      ->type_name("SECONDS")
      ->check(CLI::Range(0.01, kMaxSeconds).description(""));
}

void add_build_option(CLI::App& command, project::AnalysisOptions& options, const std::string& help) {
  command.add_option("-p,--build", options.build, help)->type_name("BUILD_DIR");
}

void add_unit_options(CLI::App& command, project::AnalysisOptions& options) {
  add_budget_option(command, options);
  add_repeatable(command, "--assume", options.assumptions, "EXPR",
                 "A condition on parameters or globals that every call must meet");
  add_repeatable(command, "--link", options.linked, "FILE", "Use this file's real code in place of stubs");
  add_repeatable(command, "--instantiate", options.instantiations, "NAME",
                 "Add an instance of a template, such as 'Gauge<int, 4>'");
}

void add_project_options(CLI::App& command, project::AnalysisOptions& options) {
  add_repeatable(
      command, "--real", options.real, "PATTERN",
      "Use the project's real code for the functions and variables that match (default for C++: all)")
      ->delimiter(',');
  add_repeatable(command, "--stub", options.stubbed, "PATTERN",
                 "Stub the functions that match, whatever --real and --link say")
      ->delimiter(',');
  add_repeatable(command, "--examples", options.example_folders, "DIR",
                 "Each file here is a sample input: a text, a document, a frame");
}

void add_analysis_options(CLI::App& command, project::AnalysisOptions& options) {
  add_selection_options(command, options, "mcdc");
  add_unit_options(command, options);
  add_build_option(command, options, "Take each file's flags from compile_commands.json in this folder");
  add_graph_options(command, options.graph, true);
  command.footer("Compiler flags go last, after --: -- -Iinclude -DNDEBUG");
}

void add_graph_options(CLI::App& command, logic::GraphOptions& options, bool can_relax) {
  constexpr unsigned kMaxLoopBound = 100;
  command
      .add_option("--loop-bound", options.loop_bound, "Under cpc, how often a path may come back to a node")
      ->type_name("N")
      ->check(CLI::Range(0U, kMaxLoopBound).description(""));
  const std::map<std::string, logic::Touring> tourings{{"direct", logic::Touring::direct},
                                                       {"sidetrips", logic::Touring::sidetrips},
                                                       {"detours", logic::Touring::detours}};
  if (can_relax)
    add_choice(command, "--tour", options.touring, tourings,
               "How a test may leave a path that it cannot follow exactly: direct (never; the default), "
               "sidetrips or detours")
        ->type_name("HOW");
}

void add_writing_options(CLI::App& command, project::OutputOptions& options) {
  command.add_option("-o,--output", options.folder, "The output folder")->required()->type_name("DIR");
  add_repeatable(command, "--fail-under", options.fail_under, "PERCENT",
                 "Exit with 1 if coverage is below this, not counting infeasible or excluded requirements: "
                 "90, or 90,mcdc=100")
      ->delimiter(',');
  command.add_flag("--force", options.may_overwrite,
                   "Start afresh; files that you wrote or edited are copied to .logicov-saved first");
  command
      .add_option("--reviews", options.reviews,
                  "The notes of `logicov review` (default: logicov-reviews.toml)")
      ->type_name("FILE");
  command.add_flag("--verbose", options.lists_all, "List everything that is not covered");
}

void add_output_options(CLI::App& command, project::OutputOptions& options) {
  constexpr unsigned kMaxWorkers = 256;
  constexpr unsigned kMaxMebibytes = 1U << 24U;
  add_writing_options(command, options);
  command.add_option("-j,--jobs", options.workers, "How many workers run at once (default: 1)")
      ->type_name("N")
      ->check(CLI::Range(1U, kMaxWorkers).description(""));
  command
      .add_option("--memory", options.mebibytes,
                  "The memory limit of each worker (default: " + std::to_string(options.mebibytes) + ")")
      ->type_name("MIB")
      ->check(CLI::Range(1U, kMaxMebibytes).description(""));
  add_repeatable(command, "--include", options.includes, "PATTERN",
                 "Take only the files that match, such as 'src/*'");
  add_repeatable(command, "--exclude", options.excludes, "PATTERN", "Leave out the files that match");
  add_repeatable(command, "--exclusions", options.exclusion_lists, "FILE", "A list of reviewed exclusions");
}

void add_keeping_options(CLI::App& command, project::OutputOptions& options) {
  command.add_flag("--accept", options.accepts,
                   "Record the new behaviour in tests whose expectations no longer hold");
  command.add_flag("--fail-on-change", options.fails_on_change,
                   "Exit with 1 if an expectation no longer holds");
}

}  // namespace logicov::cli
