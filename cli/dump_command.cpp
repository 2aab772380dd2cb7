#include "cli/dump_command.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <memory>

#include "cli/options.h"
#include "project/dumps.h"
#include "project/work.h"

namespace logicov::cli {

Command add_dump_command(CLI::App& app) {
  struct Settings {
    std::string what;
    project::QueryRequest request;
  };
  const auto settings = std::make_shared<Settings>();
  CLI::App* command =
      app.add_subcommand("dump", "Print logicov's own form of a file's code or tests, to debug logicov");
  command->add_option("what", settings->what, "The code that the executors run, or the plans of the tests")
      ->required()
      ->transform(CLI::IsMember({"ir", "plans"}, CLI::ignore_case));
  command->add_option("file", settings->request.place, "A source file")->required()->type_name("FILE");
  add_analysis_options(*command, settings->request.analysis);

  const auto run = [settings] {
    std::string text;
    project::run_jobs(1, 1, [&](std::size_t /*index*/) {
      text = settings->what == "ir" ? project::dump_ir(settings->request)
                                    : project::dump_plans(settings->request);
    });
    fmt::print("{}", text);
    return project::ExitStatus::done;
  };
  return {command, run, &settings->request.analysis.flags};
}

}  // namespace logicov::cli
