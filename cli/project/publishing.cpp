#include "cli/project/publishing.h"

#include <fmt/format.h>

#include "cli/files.h"
#include "cli/output_folder.h"
#include "cli/project/suite_index.h"
#include "emit/export/stored.h"
#include "emit/gtest/build_file.h"
#include "emit/gtest/project.h"
#include "emit/gtest/ways.h"
#include "emit/report/summary.h"

namespace logicov {
namespace {

constexpr const char* kReportName = "report.json";
constexpr const char* kPageName = "report.html";
constexpr const char* kBuildName = "CMakeLists.txt";

Files suite_files(const Harvest& harvest, const OutputOptions& output, OutputFolder& folder) {
  const std::filesystem::path path = output.folder;
  Files files;
  SuiteIndex index(path);
  index.build_only(harvest.untouched);
  for (const UnitResult& result : harvest.results) {
    if (result.tests.empty()) continue;
    for (const auto& [name, text] : result.bridge) files[name] = with_ways_from(path, text);
    const std::string ledger = read_if_there(path / ledger_name(result.stem));
    if (result.basis.empty() && !output.may_overwrite && !ledger.empty() && ledger != result.ledger)
      fmt::print(stderr,
                 "logicov: warning: {}: the tests that were there were not compared with the new ones; a "
                 "shard needs --earlier for that\n",
                 tests_name(result.stem));
    files[tests_name(result.stem)] = result.tests;
    files[ledger_name(result.stem)] = result.ledger;
    folder.build_on(tests_name(result.stem), result.basis, result.has_edits);
    index.enter(result.stem, result.file, with_ways_from(path, result.build));
  }
  files[kSupportHeaderName] = support_header(*harvest.framework);
  files[kBuildName] = build_file(index.builds(), *harvest.framework);
  files[kIndexName] = index.text();
  return files;
}

void write_proofs(const Harvest& harvest, const std::string& path, bool may_overwrite) {
  Files files;
  for (const UnitResult& result : harvest.results) files.insert(result.proofs.begin(), result.proofs.end());
  OutputFolder folder(path, may_overwrite);
  if (harvest.untouched.empty()) folder.remove_stale(".smt2", files);
  folder.write(files);
}

ExitStatus judge(const Harvest& harvest, const nlohmann::ordered_json& report, const OutputOptions& output) {
  ExitStatus status = ExitStatus::done;
  const auto complain = [&](ExitStatus level, const std::string& text) {
    fmt::print(stderr, "logicov: {}\n", text);
    status = std::max(status, level);
  };
  for (const Tally& counts : tallies_in(report)) {
    if (100.0 * static_cast<double>(counts.covered) <
        output.fail_under.value_or(0) * static_cast<double>(counts.owed()))
      complain(ExitStatus::check_failed,
               fmt::format("{} is at {}, under the {}% of --fail-under", counts.criterion,
                           percentage(counts.covered, counts.owed()), *output.fail_under));
  }
  for (const std::string& why : harvest.skipped) complain(ExitStatus::bad_input, "skipped: " + why);
  for (const UnitResult& result : harvest.results) {
    if (output.fails_on_change && !result.changes.empty())
      complain(ExitStatus::check_failed, result.file + ": its behaviour has changed");
    for (const std::string& error : result.errors)
      complain(ExitStatus::our_fault, fmt::format("internal error: {}: {}", result.file, error));
  }
  return status;
}

}  // namespace

std::vector<std::string> common_file_names(bool has_tests) {
  if (!has_tests) return {kReportName, kPageName};
  return {kBuildName, kSupportHeaderName, kReportName, kPageName};
}

ExitStatus publish(const Harvest& harvest, const OutputOptions& output, const std::string& proofs,
                   Files extras) {
  OutputFolder folder(output.folder, output.may_overwrite);
  nlohmann::ordered_json report = whole_report(harvest.heading, harvest.results);
  if (!harvest.skipped.empty()) report["skipped"] = harvest.skipped;
  Files files = std::move(extras);
  if (harvest.framework) files.merge(suite_files(harvest, output, folder));
  files[kReportName] = text_of(report);
  // The page takes longer to make than all else in a run that finds nothing changed.
  const bool has_page =
      !output.may_overwrite && folder.is_settled(kPageName) &&
      std::filesystem::exists(std::filesystem::path(output.folder) / kPageName) &&
      read_if_there(std::filesystem::path(output.folder) / kReportName) == files[kReportName];
  if (!has_page) files[kPageName] = stored::as_html(report);
  folder.write(files);
  if (!proofs.empty()) write_proofs(harvest, proofs, output.may_overwrite);

  const std::size_t count = report["tests"].size();
  const std::string tests =
      fmt::format("{} {}test{}, ", count, harvest.is_verified ? "verified " : "", count == 1 ? "" : "s");
  fmt::print("{}{}\nWrote {}{} and {} to {}\n", summary_text(report, harvest.results, output.lists_all),
             harvest.remarks, harvest.framework ? tests : "", kReportName, kPageName, output.folder);
  std::fflush(stdout);
  return judge(harvest, report, output);
}

}  // namespace logicov
