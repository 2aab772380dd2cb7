#include "cli/query_command.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <memory>

#include "cli/options.h"
#include "emit/report/answers.h"
#include "emit/report/json.h"
#include "project/query.h"
#include "project/work.h"

namespace logicov::cli {

Command add_query_command(CLI::App& app) {
  constexpr unsigned kMaxCount = 100;
  struct Settings {
    project::QueryRequest request;
    std::string format = "text";
  };
  const auto settings = std::make_shared<Settings>();
  project::QueryRequest& request = settings->request;
  CLI::App* command =
      app.add_subcommand("query", "Print the inputs that meet the requirements of a line or a function");
  command->add_option("place", request.place, "A source file, perhaps with a line")
      ->required()
      ->type_name("FILE[:LINE]");
  add_analysis_options(*command, request.analysis);
  command
      ->add_option("--row", request.row,
                   "Find an input that gives the conditions these values; - stands for any")
      ->type_name("TF-");
  command->add_option("--count", request.count, "How many different answers to give (default: 1)")
      ->type_name("N")
      ->check(CLI::Range(1U, kMaxCount).description(""));
  add_repeatable(*command, "--call", request.calls, "CODE",
                 "Say what calls such as 'fare(1, 3)' cover, and what is missing");
  command->add_option("--format", settings->format, "How to print (default: text)")
      ->transform(CLI::IsMember({"text", "json"}, CLI::ignore_case));

  const auto run = [settings] {
    emit::Answers answers;
    project::run_jobs(1, 1, [&](std::size_t /*index*/) { answers = project::answer(settings->request); });
    fmt::print("{}", settings->format == "json" ? emit::query_json(answers) : emit::answers_text(answers));
    const Report& report = answers.report;
    for (const std::string& error : report.errors) fmt::print(stderr, "logicov: internal error: {}\n", error);
    return report.errors.empty() ? project::ExitStatus::done : project::ExitStatus::our_fault;
  };
  return {command, run, &request.analysis.flags};
}

}  // namespace logicov::cli
