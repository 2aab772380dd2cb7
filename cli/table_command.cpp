#include "cli/table_command.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <memory>

#include "emit/report/table/output.h"
#include "model/error.h"
#include "project/table_request.h"

namespace logicov::cli {
namespace {

constexpr std::size_t kMaxListedCandidates = 1000;

void add_format_option(CLI::App& command, emit::TableFormat& format) {
  static const std::map<std::string, emit::TableFormat> formats{{"text", emit::TableFormat::text},
                                                                {"markdown", emit::TableFormat::markdown},
                                                                {"csv", emit::TableFormat::csv},
                                                                {"latex", emit::TableFormat::latex},
                                                                {"json", emit::TableFormat::json}};
  command
      .add_option_function<std::string>(
          "--format", [&format](const std::string& name) { format = formats.at(name); },
          "How to print (default: text)")
      ->transform(CLI::IsMember(formats, CLI::ignore_case));
}

/// CLI11 takes `-x > 3` for an unknown option, so the expression may be among what it left over.
std::string expression_of(const CLI::App& command) {
  std::vector<std::string> words = command.get_option("expression")->results();
  for (const std::string& word : command.remaining()) {
    if (word == "--") continue;
    if (word.starts_with("--")) throw InputError(fmt::format("table has no option {}", word));
    words.push_back(word);
  }
  if (words.size() != 1) throw InputError("table takes one expression, in quotes: logicov table 'a && b'");
  return words.front();
}

}  // namespace

Command add_table_command(CLI::App& app) {
  struct Settings {
    project::TableRequest request;
    emit::TableFormat format = emit::TableFormat::text;
  };
  const auto settings = std::make_shared<Settings>();
  project::TableRequest& request = settings->request;
  CLI::App* command =
      app.add_subcommand("table", "Print an expression's truth table, requirements and smallest suite");
  command->allow_extras()->add_option("expression", "For example 'a && (b || x > 5)' or 'a and not b -> c'");
  const CLI::Option* criterion = command->add_option(
      "--criterion", request.criterion, "One of those that `logicov criteria` lists (default: mcdc)");
  add_format_option(*command, settings->format);
  command
      ->add_option("--declare", request.declarations,
                   "A C declaration, such as 'unsigned char x, y'; numbers are int otherwise")
      ->allow_extra_args(false);
  command->add_option("--assume", request.assumptions, "Rule out the rows in which this expression is false")
      ->allow_extra_args(false);
  command
      ->add_option("--check", request.options.suite_to_check,
                   "Score a suite such as TT,TF,FT; with --criterion, exit with 1 unless it meets that")
      ->delimiter(',')
      ->allow_extra_args(false);
  command->add_option_function<std::string>(
      "--compare", [&request](const std::string& text) { request.other = text; },
      "Find an input on which this expression differs, and then exit with 1");
  command->add_flag(
      "--all-rows", request.options.all_rows,
      fmt::format("Show every row, which is the default up to {} clauses", solver::kMaxClausesShownInFull));
  command
      ->add_option_function<std::size_t>(
          "--candidates", [&request](std::size_t limit) { request.options.listing_limit = limit; },
          fmt::format("How many rows or pairs to list for each requirement (default: {} if all rows are "
                      "shown, else 0)",
                      solver::kListedCandidates))
      ->check(CLI::Range(std::size_t{0}, kMaxListedCandidates));

  return {
      command, [settings, command, criterion] {
        settings->request.expression = expression_of(*command);
        const TruthTable table = project::answer(settings->request);
        fmt::print("{}", emit::print_table(table, settings->format));
        for (const std::string& note : project::notes_on(settings->request))
          fmt::print(stderr, "logicov: note: {}\n", note);
        const bool falls_short =
            table.check && criterion->count() != 0 &&
            !std::ranges::find(table.check->scores, table.criterion, &TruthTable::Score::criterion)->is_met();
        const bool differs = table.comparison && !table.comparison->is_equal;
        return falls_short || differs ? project::ExitStatus::check_failed : project::ExitStatus::done;
      }};
}

Command add_criteria_command(CLI::App& app) {
  const auto format = std::make_shared<emit::TableFormat>(emit::TableFormat::text);
  CLI::App* command = app.add_subcommand("criteria", "List the criteria, and which subsumes which");
  add_format_option(*command, *format);
  return {command, [format] {
            fmt::print("{}", emit::print_criteria(logic::all_criteria(), *format));
            return project::ExitStatus::done;
          }};
}

}  // namespace logicov::cli
