#include "project/publishing.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "emit/report/html/pages.h"
#include "emit/report/stored.h"
#include "emit/report/summary.h"
#include "emit/tests/project.h"
#include "measure/trace.h"
#include "model/error.h"
#include "model/paths.h"
#include "project/files.h"
#include "project/gates.h"
#include "project/keeping/conflicts.h"
#include "project/reviews.h"
#include "project/run_record.h"
#include "project/suite_folder.h"

namespace logicov::project {
namespace {

class Publication {
 public:
  Publication(const RunResults& run_results, const OutputOptions& output)
      : run_results_(run_results),
        output_(output),
        path_(output.folder),
        folder_(path_, output.may_overwrite) {}

  ExitStatus run(const std::string& proofs, const std::map<std::string, std::string>& extras) {
    const Thresholds thresholds(output_.fail_under);
    thresholds.require_among(run_results_.heading.criteria);
    nlohmann::ordered_json report = emit::whole_report(run_results_.heading, run_results_.results);
    if (!run_results_.skipped.empty()) report["skipped"] = run_results_.skipped;
    if (!run_results_.unseen.empty()) report["not_measured"] = run_results_.unseen;
    if (!run_results_.left_out.empty()) report["files_of_tests"] = run_results_.left_out;

    if (!is_within(std::filesystem::current_path(), whole_path(path_)))
      report["directory"] = std::filesystem::current_path().string();

    if (!proofs.empty()) report["proofs"] = whole_path(proofs).lexically_relative(whole_path(path_)).string();
    if (!output_.reviews.empty()) report["run"]["reviews"] = output_.reviews;
    complete_run_record(report);
    apply_reviews(report);

    if (run_results_.framework) {
      compare_suites();
      folder_.add_suites(run_results_.results, *run_results_.framework);
    }
    for (const auto& [name, text] : extras) folder_.add(name, text);
    folder_.add_report(report);
    folder_.commit();
    if (!proofs.empty()) write_proofs(proofs);

    const std::size_t count = report["tests"].size();
    const bool is_verified =
        run_results_.is_verified && std::ranges::none_of(report["tests"], [](const auto& test) {
          return test.value("ran", "") == "interpreted";
        });
    const std::string tests =
        fmt::format("{} {}test{}, ", count, is_verified ? "verified " : "", count == 1 ? "" : "s");
    fmt::print("{}{}{}\nWrote {}{} and {} to {}\n",
               emit::summary_text(report, run_results_.results, output_.lists_all), remarks_,
               run_results_.remarks, run_results_.framework ? tests : "", kReportName, emit::html::kEntryName,
               output_.folder);
    std::fflush(stdout);

    // Only the whole of a run can be judged by its figures.
    if (!run_results_.is_shard)
      std::ranges::move(thresholds.shortfalls_of(report, run_results_.is_since),
                        std::back_inserter(failures_));
    std::ranges::move(failures_on_target(report), std::back_inserter(failures_));
    std::ranges::move(broken_promises(report), std::back_inserter(failures_));
    if (output_.requires_target && !run_results_.is_shard)
      std::ranges::move(tests_not_run_on_target(report), std::back_inserter(failures_));
    return complain();
  }

 private:
  [[nodiscard]] std::string tests_name(const std::string& stem) const {
    const auto record = folder_.records().find(stem);
    return emit::tests_name(
        stem, record != folder_.records().end() ? record->second.framework : *run_results_.framework);
  }

  /// Accounts for each suite that was in the folder, and for each new one.
  void compare_suites() {
    SuiteRecords others = folder_.records();
    bool has_compared = run_results_.is_shard;
    for (const emit::UnitResult& result : run_results_.results) {
      has_compared |= !result.basis.empty();
      if (others.contains(result.stem) && !result.tests.empty()) note_renaming(result);
      if (others.contains(result.stem) && folder_.is_built(result.stem) && !is_compared(result))
        note_uncompared(result);
      if (!result.changes.empty() || result.has_lost_tests)
        fail_on_change(result.file + ": its behaviour has changed");
      others.erase(result.stem);
    }
    for (const std::string& stem : run_results_.untouched) has_compared |= others.erase(stem) != 0;

    std::vector<std::string> staying;
    for (const auto& [stem, record] : others) {
      if (!folder_.is_built(stem)) continue;
      const std::string source = short_path(path_ / record.source).string();
      if (std::filesystem::exists(source) && !run_results_.is_shard) {
        staying.push_back(source);
      } else if (run_results_.is_shard || !output_.fails_on_change || output_.accepts) {
        folder_.take_out_of_build(stem);
        if (!run_results_.is_shard)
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
  [[nodiscard]] bool is_compared(const emit::UnitResult& result) const {
    const std::string tests = read_if_there(path_ / tests_name(result.stem));
    return !result.basis.empty() && (run_results_.has_other_basis ||
                                     result.basis == measure::checksum_of(tests) || result.tests == tests);
  }

  void note_renaming(const emit::UnitResult& result) {
    const std::filesystem::path old = path_ / folder_.records().at(result.stem).source;
    if (whole_path(old) != whole_path(result.file))
      remarks_ +=
          fmt::format("{} has the tests of {}, which is gone.\n", result.file, short_path(old).string());
  }

  void note_uncompared(const emit::UnitResult& result) const {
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
      remarks_ +=
          fmt::format("The tests of these other sources stay in the build, but are not in this report: {}.\n",
                      fmt::join(sources, ", "));
  }

  void fail_on_change(std::string why) {
    if (output_.fails_on_change) failures_.push_back(std::move(why));
  }

  void write_proofs(const std::string& path) const {
    std::map<std::string, std::string> files;
    for (const emit::UnitResult& result : run_results_.results)
      files.insert(result.proofs.begin(), result.proofs.end());
    OutputFolder folder(path, output_.may_overwrite);
    folder.write(files);
    if (!run_results_.is_since) folder.remove_stale(".smt2", files);
  }

  [[nodiscard]] ExitStatus complain() const {
    ExitStatus status = ExitStatus::done;
    const auto say = [&](ExitStatus level, const std::string& text) {
      fmt::print(stderr, "logicov: {}\n", text);
      status = std::max(status, level);
    };
    for (const std::string& why : failures_) say(ExitStatus::check_failed, why);
    for (const std::string& why : run_results_.skipped) say(ExitStatus::bad_input, "skipped: " + why);
    for (const emit::UnitResult& result : run_results_.results) {
      for (const std::string& error : result.errors)
        say(ExitStatus::our_fault, fmt::format("internal error: {}: {}", result.file, error));
    }
    return status;
  }

  const RunResults& run_results_;
  const OutputOptions& output_;
  std::filesystem::path path_;
  SuiteFolder folder_;
  std::string remarks_;
  std::vector<std::string> failures_;  ///< Of the checks that the user asked for.
};

}  // namespace

ExitStatus publish(const RunResults& run_results, const OutputOptions& output, const std::string& proofs,
                   const std::map<std::string, std::string>& extras) {
  return Publication(run_results, output).run(proofs, extras);
}

}  // namespace logicov::project
