#include "cli/generation.h"

#include <fmt/format.h>

#include <algorithm>

#include "cli/output_folder.h"
#include "cli/progress_line.h"
#include "cli/verification.h"
#include "cli/work.h"
#include "emit/gtest/project.h"
#include "emit/report/json.h"
#include "emit/report/proofs.h"
#include "emit/report/summary.h"
#include "model/error.h"
#include "solver/solve.h"

namespace logicov {
namespace {

namespace fs = std::filesystem;

constexpr const char* kReportName = "report.json";

/// A file that is named twice is taken once.
std::vector<fs::path> distinct(const std::vector<std::string>& names) {
  std::set<fs::path> seen;
  std::vector<fs::path> files;
  for (const std::string& name : names) {
    if (seen.insert(fs::weakly_canonical(fs::absolute(name))).second) files.emplace_back(name);
  }
  return files;
}

class Generation {
 public:
  explicit Generation(const GenerateRequest& request)
      : request_(request),
        files_(distinct(request.files)),
        criteria_(with_companions(request.analysis.criterion_names())),
        jobs_(files_.size()),
        reports_(files_.size()) {}

  ExitStatus run() {
    if (request_.style.is_skeleton && request_.style.framework == Framework::catch2)
      throw InputError("--skeleton needs GoogleTest, since Catch2 before version 3.3 cannot skip a test");
    OutputFolder folder(request_.folder, request_.may_overwrite);
    run_jobs(files_.size(), request_.threads, [&](std::size_t index) { read(index); });
    std::vector<const Unit*> units;
    for (const Report& report : reports_) units.push_back(&report.unit);
    request_.analysis.check_functions(units);
    check_outputs(folder);
    {
      ProgressLine progress;
      run_jobs(files_.size(), request_.threads, [&](std::size_t index) { settle(index, progress); });
    }
    Files files = project_files(reports_, request_.folder, request_.style);
    files[kReportName] = report_json(reports_, criteria_, LOGICOV_VERSION);
    folder.write(files);
    if (!request_.proofs.empty()) write_proofs();
    return conclude();
  }

 private:
  struct Job {
    Source source;
    std::shared_ptr<llvm::Module> module;
    Budget::Clock::duration reading_time{};
  };

  void read(std::size_t index) {
    const Budget::Clock::time_point start = Budget::Clock::now();
    Job& job = jobs_[index];
    job.source = request_.analysis.source_for(files_[index], criteria_);
    auto [unit, module] = compile(job.source);
    Report& report = reports_[index];
    report.unit = std::move(unit);
    report.unit.allows_death = request_.style.framework == Framework::gtest;
    report.requirements = derive(report.unit, criteria_, request_.analysis.derivation(report.unit));
    job.module = std::move(module);
    job.reading_time = Budget::Clock::now() - start;
  }

  void check_outputs(const OutputFolder& folder) const {
    std::vector<std::string> names = project_file_names(reports_);
    names.emplace_back(kReportName);
    for (const std::string& name : names) {
      for (const fs::path& file : files_) {
        std::error_code missing;
        if (fs::equivalent(file, fs::path(request_.folder) / name, missing)) {
          throw InputError(
              fmt::format("{}: a generated file would take its place; choose another folder", file.string()));
        }
      }
    }
    folder.check(names);
  }

  void settle(std::size_t index, ProgressLine& progress) {
    Report& report = reports_[index];
    const std::string name = files_[index].filename().string();
    const std::size_t total = report.requirements.size();
    const auto show = [&](std::size_t open) {
      progress.show(fmt::format("{}: {} of {} requirements settled", name, total - open, total));
    };
    solve(report, *jobs_[index].module,
          {.budget = request_.analysis.budget(jobs_[index].reading_time),
           .writes_proofs = !request_.proofs.empty(),
           .on_progress = show});
    jobs_[index].module.reset();
    if (!request_.verifies) return;
    progress.show(name + ": building and running the tests");
    verify(jobs_[index].source, report);
  }

  void write_proofs() const {
    const std::vector<std::string> stems = stems_of(files_);
    Files files;
    for (std::size_t index = 0; index < reports_.size(); ++index)
      files.merge(proof_files(reports_[index], stems[index]));
    OutputFolder folder(request_.proofs, request_.may_overwrite);
    folder.remove_stale(".smt2", files);
    folder.write(files);
  }

  [[nodiscard]] ExitStatus conclude() const {
    std::size_t tests = 0;
    for (const Report& report : reports_) tests += report.tests.size();
    fmt::print("{}\nWrote {} {}test{} and {} to {}\n", summary_text(reports_, criteria_, request_.lists_all),
               tests, request_.verifies ? "verified " : "", tests == 1 ? "" : "s", kReportName,
               request_.folder);
    std::fflush(stdout);
    ExitStatus status = ExitStatus::done;
    for (const Report& report : reports_) {
      for (const std::string& error : report.errors) {
        fmt::print(stderr, "logicov: internal error: {}: {}\n", report.unit.file.string(), error);
        status = ExitStatus::our_fault;
      }
    }
    return status;
  }

  const GenerateRequest& request_;
  std::vector<fs::path> files_;
  Criteria criteria_;
  std::vector<Job> jobs_;
  std::vector<Report> reports_;
};

}  // namespace

ExitStatus generate(const GenerateRequest& request) {
  return Generation(request).run();
}

}  // namespace logicov
