#include "cli/report_commands.h"

#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include "cli/choice.h"
#include "emit/export/export.h"
#include "emit/report/html/pages.h"
#include "model/error.h"
#include "project/files.h"
#include "project/reviews.h"
#include "project/self_test/self_test.h"
#include "project/suite_folder.h"

namespace logicov::cli {
namespace {

struct ReportRequest {
  std::string report;
  std::string baseline;
  std::string folder;
  emit::ExportFormat format = emit::ExportFormat::html;
};

emit::StoredReport report_at(const std::filesystem::path& path) {
  const std::filesystem::path file = std::filesystem::is_directory(path) ? path / project::kReportName : path;
  return {file.string(), project::read_file(file)};
}

project::ExitStatus convert_report(const ReportRequest& request) {
  const bool is_html = request.format == emit::ExportFormat::html;
  if (!request.folder.empty() && !is_html) throw InputError("-o is for HTML; the other formats are printed");
  if (!request.baseline.empty() && !is_html && request.format != emit::ExportFormat::markdown)
    throw InputError("--baseline needs --format html or markdown");
  emit::ExportOptions options{.format = request.format, .has_pages = !request.folder.empty()};
  if (!request.baseline.empty()) options.baseline = report_at(request.baseline);
  emit::Export result = emit::export_report(report_at(request.report), options);
  for (const std::string& warning : result.warnings) fmt::print(stderr, "logicov: warning: {}\n", warning);
  fmt::print("{}", result.text);
  if (options.has_pages) {
    project::SuiteFolder folder(request.folder, false);
    folder.add_pages(std::move(result.pages));
    folder.commit();
    fmt::print("Wrote {} to {}\n", emit::html::kEntryName, request.folder);
  }
  return project::ExitStatus::done;
}

}  // namespace

Command add_report_command(CLI::App& app) {
  const auto request = std::make_shared<ReportRequest>();
  using enum emit::ExportFormat;
  const std::map<std::string, emit::ExportFormat> formats{
      {"html", html},           {"markdown", markdown}, {"lcov", lcov}, {"lcov-mcdc", lcov_mcdc},
      {"cobertura", cobertura}, {"sarif", sarif},       {"csv", csv}};
  CLI::App* command = app.add_subcommand("report", "Print a stored report in another format, or compare two");
  command->add_option("file", request->report, "A report.json, or its folder")->required()->type_name("FILE");
  add_choice(*command, "--format", request->format, formats,
             "html (the default), markdown, lcov, lcov-mcdc, cobertura, sarif or csv")
      ->type_name("NAME");
  command->add_option("--baseline", request->baseline, "Say what has changed since this report")
      ->type_name("FILE");
  command
      ->add_option("-o,--output", request->folder, "Write HTML into this folder, with a page for each file")
      ->type_name("DIR");
  return {command, [request] { return convert_report(*request); }};
}

Command add_review_command(CLI::App& app) {
  const auto request = std::make_shared<project::ReviewRequest>();
  CLI::App* command =
      app.add_subcommand("review", "Sign what is infeasible with a note that lapses when its code changes");
  command->add_option("folder", request->folder, "The folder with the report")->required()->type_name("DIR");
  command->add_option("places", request->places, "FILE:LINE, FILE:LINE:COLUMN or a requirement's id")
      ->required()
      ->type_name("PLACE");
  command->add_option("--note", request->note, "Why the code is right as it is")
      ->required()
      ->type_name("TEXT");
  command->add_option("--by", request->by, "Who says so")->type_name("NAME");
  return {command, [request] {
            fmt::print("{}", project::record_reviews(*request));
            return project::ExitStatus::done;
          }};
}

Command add_self_test_command(CLI::App& app) {
  const auto request = std::make_shared<project::SelfTestRequest>();
  CLI::App* command =
      app.add_subcommand("self-test", "Check logicov with your compiler and target, and write a record");
  command->add_option("-o,--output", request->folder, "The folder for the record")
      ->required()
      ->type_name("DIR");
  command->add_option("--compiler", request->compiler, "Your C compiler or cross-compiler (default: cc)")
      ->type_name("PROGRAM");
  command->add_option("--cxx-compiler", request->cpp_compiler, "Your C++ compiler, to check C++ too")
      ->type_name("PROGRAM");
  command
      ->add_option_function<std::string>(
          "--runner", [request](const std::string& text) { request->runner = CLI::detail::split_up(text); },
          "Loads the program after it onto a board, and prints its output")
      ->type_name("COMMAND");
  command->add_flag("--force", request->may_overwrite,
                    "Replace a record that you have edited, after saving a copy");
  command->footer("Compiler flags go last, after --: -- -mcpu=cortex-m4 -mthumb -O2");
  return {command, [request] { return project::run_self_test(*request); }, &request->flags};
}

}  // namespace logicov::cli
