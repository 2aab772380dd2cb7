#include "cli/project/publishing.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/files.h"
#include "cli/project/gates.h"
#include "cli/project/suite_folder.h"
#include "emit/export/stored.h"
#include "emit/keeping/conflicts.h"
#include "emit/report/summary.h"
#include "model/error.h"

namespace logicov {
namespace {

class Publication {
 public:
  Publication(const Harvest& harvest, const OutputOptions& output)
      : harvest_(harvest), output_(output), path_(output.folder), folder_(path_, output.may_overwrite) {}

  ExitStatus run(const std::string& proofs, const std::map<std::string, std::string>& extras) {
    const Thresholds thresholds(output_.fail_under);
    thresholds.require_among(harvest_.heading.criteria);
    nlohmann::ordered_json report = whole_report(harvest_.heading, harvest_.results);
    if (!harvest_.skipped.empty()) report["skipped"] = harvest_.skipped;
    if (!harvest_.unseen.empty()) report["not_measured"] = harvest_.unseen;
    if (!harvest_.left_out.empty()) report["files_of_tests"] = harvest_.left_out;

    if (!is_within(std::filesystem::current_path(), whole_path(path_)))
      report["directory"] = std::filesystem::current_path().string();

    if (harvest_.framework) {
      compare_suites();
      folder_.add_suites(harvest_.results, *harvest_.framework);
    }
    for (const auto& [name, text] : extras) folder_.add(name, text);
    add_reports(report);
    folder_.commit();
    if (!proofs.empty()) write_proofs(proofs);

    const std::size_t count = report["tests"].size();
    const std::string tests =
        fmt::format("{} {}test{}, ", count, harvest_.is_verified ? "verified " : "", count == 1 ? "" : "s");
    fmt::print("{}{}{}\nWrote {}{} and {} to {}\n", summary_text(report, harvest_.results, output_.lists_all),
               remarks_, harvest_.remarks, harvest_.framework ? tests : "", kReportName, kPageName,
               output_.folder);
    std::fflush(stdout);

    // Only the whole of a run can be judged by its figures.
    if (!harvest_.is_shard)
      std::ranges::move(thresholds.shortfalls_of(report, harvest_.is_since), std::back_inserter(failures_));
    return complain();
  }

 private:
  /// Accounts for each suite that was in the folder, and for each new one.
  void compare_suites() {
    SuiteRecords others = folder_.records();
    bool has_compared = harvest_.is_shard;
    for (const UnitResult& result : harvest_.results) {
      has_compared |= !result.basis.empty();
      if (others.contains(result.stem) && !result.tests.empty()) note_renaming(result);
      if (others.contains(result.stem) && folder_.is_built(result.stem) && !is_compared(result))
        note_uncompared(result);
      if (!result.changes.empty() || result.has_lost_tests)
        fail_on_change(result.file + ": its behaviour has changed");
      others.erase(result.stem);
    }
    for (const std::string& stem : harvest_.untouched) has_compared |= others.erase(stem) != 0;

    std::vector<std::string> staying;
    for (const auto& [stem, record] : others) {
      if (!folder_.is_built(stem)) continue;
      const std::string source = short_path(path_ / record.source).string();
      if (std::filesystem::exists(source) && !harvest_.is_shard) {
        staying.push_back(source);
      } else if (harvest_.is_shard || !output_.fails_on_change || output_.accepts) {
        folder_.take_out_of_build(stem);
        if (!harvest_.is_shard)
          remarks_ += fmt::format("{} is gone, so {} is no longer built.\n", source, tests_name(stem));
      } else {
        fail_on_change(
            fmt::format("{}: is gone, so {} cannot be compared with it", source, tests_name(stem)));
      }
    }
    note_staying(staying);
    if (!has_compared)
      fail_on_change(
          fmt::format("--fail-on-change has nothing to judge, since {} had no earlier tests of these sources",
                      output_.folder));
  }

  /// A shard may have been held against other tests than those that it is about to replace.
  [[nodiscard]] bool is_compared(const UnitResult& result) const {
    const std::string tests = read_if_there(path_ / tests_name(result.stem));
    return !result.basis.empty() &&
           (harvest_.has_other_basis || result.basis == checksum_of(tests) || result.tests == tests);
  }

  void note_renaming(const UnitResult& result) {
    const std::filesystem::path old = path_ / folder_.records().at(result.stem).source;
    if (whole_path(old) != whole_path(result.file))
      remarks_ +=
          fmt::format("{} has the tests of {}, which is gone.\n", result.file, short_path(old).string());
  }

  void note_uncompared(const UnitResult& result) const {
    const std::string message =
        fmt::format("{}: the tests that were there could not be compared with the source, since {}",
                    tests_name(result.stem),
                    result.tests.empty() ? "no suite can be written for it now"
                    : output_.may_overwrite
                        ? "--force starts afresh"
                        : "they or their record are missing, they are for another framework, or a shard "
                          "was run without --earlier");
    if (output_.fails_on_change && !output_.accepts)
      throw InputError(message + "; so --fail-on-change cannot judge them, and nothing was written");
    if (!output_.may_overwrite) fmt::print(stderr, "logicov: warning: {}\n", message);
  }

  void note_staying(std::vector<std::string> sources) {
    constexpr std::size_t kMaxNamed = 8;
    if (sources.size() > kMaxNamed && !output_.lists_all) {
      const std::size_t rest = sources.size() - kMaxNamed;
      sources.resize(kMaxNamed);
      sources.push_back(fmt::format("and {} more", rest));
    }
    if (!sources.empty())
      remarks_ += fmt::format("The tests of these stay in the build, but are not in this report: {}.\n",
                              fmt::join(sources, ", "));
  }

  void fail_on_change(std::string why) {
    if (output_.fails_on_change) failures_.push_back(std::move(why));
  }

  void add_reports(const nlohmann::ordered_json& report) {
    std::string text = text_of(report);
    // The page takes longer to make than all else in a run that finds nothing changed.
    const std::string page = read_if_there(path_ / kPageName);
    if (output_.may_overwrite || page.empty() || first_conflict_in(page) ||
        read_if_there(path_ / kReportName) != text)
      folder_.add(kPageName, stored::as_html(report));
    folder_.add(kReportName, std::move(text));
  }

  void write_proofs(const std::string& path) const {
    std::map<std::string, std::string> files;
    for (const UnitResult& result : harvest_.results)
      files.insert(result.proofs.begin(), result.proofs.end());
    OutputFolder folder(path, output_.may_overwrite);
    folder.write(files);
    if (!harvest_.is_since) folder.remove_stale(".smt2", files);
  }

  [[nodiscard]] ExitStatus complain() const {
    ExitStatus status = ExitStatus::done;
    const auto say = [&](ExitStatus level, const std::string& text) {
      fmt::print(stderr, "logicov: {}\n", text);
      status = std::max(status, level);
    };
    for (const std::string& why : failures_) say(ExitStatus::check_failed, why);
    for (const std::string& why : harvest_.skipped) say(ExitStatus::bad_input, "skipped: " + why);
    for (const UnitResult& result : harvest_.results) {
      for (const std::string& error : result.errors)
        say(ExitStatus::our_fault, fmt::format("internal error: {}: {}", result.file, error));
    }
    return status;
  }

  const Harvest& harvest_;
  const OutputOptions& output_;
  std::filesystem::path path_;
  SuiteFolder folder_;
  std::string remarks_;
  std::vector<std::string> failures_;  ///< Of the checks that the user asked for.
};

}  // namespace

ExitStatus publish(const Harvest& harvest, const OutputOptions& output, const std::string& proofs,
                   const std::map<std::string, std::string>& extras) {
  return Publication(harvest, output).run(proofs, extras);
}

}  // namespace logicov
