#include "cli/pipeline.h"

#include <fmt/format.h>
#include <llvm/Support/GlobPattern.h>

#include <CLI/CLI.hpp>

#include "cli/files.h"
#include "cli/output_folder.h"
#include "cli/progress_line.h"
#include "cli/verification.h"
#include "cli/work.h"
#include "emit/export/export.h"
#include "emit/gtest/project.h"
#include "emit/report/json.h"
#include "emit/report/proofs.h"
#include "emit/report/summary.h"
#include "emit/report/tally.h"
#include "logic/exclusions.h"
#include "model/error.h"

namespace logicov {
namespace {

namespace fs = std::filesystem;

constexpr const char* kReportName = "report.json";
constexpr const char* kPageName = "report.html";

class Execution {
 public:
  explicit Execution(const Pipeline& pipeline)
      : pipeline_(pipeline),
        output_(pipeline.output),
        jobs_(pipeline.sources.size()),
        reports_(assessment_.reports) {
    reports_.resize(jobs_.size());
  }

  ExitStatus run() {
    OutputFolder folder(output_.folder, output_.may_overwrite);
    for (const std::string& file : output_.exclusions)
      std::ranges::move(exclusions_in_list(file, read_file(file)),
                        std::back_inserter(assessment_.exclusions));
    run_jobs(jobs_.size(), output_.threads, [&](std::size_t index) { read(index); });
    std::vector<const Unit*> units;
    for (const Report& report : reports_) units.push_back(&report.unit);
    pipeline_.analysis.check_functions(units);
    check_outputs(folder);
    if (pipeline_.prepare) std::ranges::for_each(reports_, pipeline_.prepare);
    {
      ProgressLine progress;
      run_jobs(jobs_.size(), output_.threads, [&](std::size_t index) { settle(index, progress); });
    }
    exclude();
    const std::string remarks = pipeline_.complete ? pipeline_.complete(assessment_) : "";

    Files files = pipeline_.style ? project_files(reports_, output_.folder, *pipeline_.style) : Files{};
    files[kReportName] = report_json(assessment_, pipeline_.criteria, LOGICOV_VERSION);
    files[kPageName] = export_report(kReportName, files[kReportName], ExportFormat::html);
    folder.write(files);
    if (!pipeline_.proofs.empty()) write_proofs();
    return conclude(remarks);
  }

 private:
  struct Job {
    std::shared_ptr<llvm::Module> module;
    Budget::Clock::duration reading_time{};
    std::vector<Exclusion> exclusions;
  };

  void read(std::size_t index) {
    const Budget::Clock::time_point start = Budget::Clock::now();
    auto [unit, module] = compile(pipeline_.sources[index]);
    Report& report = reports_[index];
    report.unit = std::move(unit);
    report.source = read_file(report.unit.file);
    report.checksum = checksum_of(report.source);
    report.unit.allows_death = !pipeline_.style || pipeline_.style->framework == Framework::gtest;
    report.requirements = derive(report.unit, pipeline_.criteria, pipeline_.analysis.derivation(report.unit));
    jobs_[index] = {std::move(module), Budget::Clock::now() - start,
                    exclusions_in_source(report.unit.file.string(), report.source)};
  }

  void check_outputs(const OutputFolder& folder) const {
    std::vector<std::string> names =
        pipeline_.style ? project_file_names(reports_) : std::vector<std::string>{};
    names.insert(names.end(), {kReportName, kPageName});
    for (const std::string& name : names) {
      for (const Source& source : pipeline_.sources) {
        std::error_code missing;
        if (fs::equivalent(source.file, fs::path(output_.folder) / name, missing))
          throw InputError(fmt::format("{}: a generated file would take its place; choose another folder",
                                       source.file.string()));
      }
    }
    folder.check(names);
  }

  void settle(std::size_t index, ProgressLine& progress) {
    Report& report = reports_[index];
    const std::string name = report.unit.file.filename().string();
    SolveOptions options = pipeline_.solving;
    options.budget = pipeline_.analysis.budget(jobs_[index].reading_time);
    options.writes_proofs = !pipeline_.proofs.empty();
    options.on_progress = [&](std::size_t open) {
      progress.show(fmt::format("{}: {} still open", name, open));
    };
    solve(report, *jobs_[index].module, options);
    jobs_[index].module.reset();
    if (pipeline_.verifies) {
      progress.show(name + ": building and running the tests");
      verify(pipeline_.sources[index], pipeline_.criteria, pipeline_.analysis.graph, report);
    }
    if (pipeline_.conclude) pipeline_.conclude(report);
  }

  /// An exclusion that is about other criteria than this run's is not stale.
  void exclude() {
    for (Exclusion& exclusion : assessment_.exclusions) {
      for (Report& report : reports_) apply_exclusion(exclusion, report);
    }
    for (std::size_t index = 0; index < jobs_.size(); ++index) {
      for (Exclusion& exclusion : jobs_[index].exclusions) {
        apply_exclusion(exclusion, reports_[index]);
        const auto is_run = [&](const Criterion* criterion) {
          return exclusion.criteria.empty() || exclusion.criteria.front() == criterion->name;
        };
        if (exclusion.matches != 0 ||
            (pipeline_.analysis.functions.empty() && std::ranges::any_of(pipeline_.criteria, is_run)))
          assessment_.exclusions.push_back(exclusion);
      }
    }
  }

  void write_proofs() const {
    std::vector<fs::path> paths;
    for (const Source& source : pipeline_.sources) paths.push_back(source.file);
    const std::vector<std::string> stems = stems_of(paths);
    Files files;
    for (std::size_t index = 0; index < reports_.size(); ++index)
      files.merge(proof_files(reports_[index], stems[index]));
    OutputFolder folder(pipeline_.proofs, output_.may_overwrite);
    folder.remove_stale(".smt2", files);
    folder.write(files);
  }

  [[nodiscard]] ExitStatus conclude(const std::string& remarks) const {
    std::size_t count = 0;
    for (const Report& report : reports_) count += report.tests.size();
    const std::string tests = !pipeline_.style
                                  ? ""
                                  : fmt::format("{} {}test{}, ", count, pipeline_.verifies ? "verified " : "",
                                                count == 1 ? "" : "s");
    fmt::print("{}{}\nWrote {}{} and {} to {}\n",
               summary_text(assessment_, pipeline_.criteria, output_.lists_all), remarks, tests, kReportName,
               kPageName, output_.folder);
    std::fflush(stdout);

    ExitStatus status = ExitStatus::done;
    for (const Tally& counts : tally(reports_, pipeline_.criteria)) {
      if (100.0 * static_cast<double>(counts.covered) >=
          output_.fail_under.value_or(0) * static_cast<double>(counts.owed()))
        continue;
      fmt::print(stderr, "logicov: {} is at {}, under the {}% of --fail-under\n", counts.criterion,
                 percentage(counts.covered, counts.owed()), *output_.fail_under);
      status = ExitStatus::check_failed;
    }
    for (const Report& report : reports_) {
      for (const std::string& error : report.errors) {
        fmt::print(stderr, "logicov: internal error: {}: {}\n", report.unit.file.string(), error);
        status = ExitStatus::our_fault;
      }
    }
    return status;
  }

  const Pipeline& pipeline_;
  const OutputOptions& output_;
  std::vector<Job> jobs_;
  Assessment assessment_;
  std::vector<Report>& reports_;
};

}  // namespace

void OutputOptions::add_to(CLI::App& command) {
  constexpr unsigned kMaxThreads = 256;
  command.add_option("-o", folder, "Where the files go")->required()->type_name("DIR");
  command.add_option("-j", threads, "How many jobs to run at once (default: 1)")
      ->type_name("N")
      ->check(CLI::Range(1U, kMaxThreads).description(""));
  command.add_option("--include", includes, "Take only the files that match, such as 'src/*'")
      ->allow_extra_args(false)
      ->type_name("PATTERN");
  command.add_option("--exclude", excludes, "Leave out the files that match")
      ->allow_extra_args(false)
      ->type_name("PATTERN");
  command
      .add_option("--fail-under", fail_under,
                  "Exit with 1 if a criterion has less of what is neither infeasible nor excluded")
      ->type_name("PERCENT")
      ->transform([](const std::string& text) { return text.substr(0, text.find('%')); })
      ->check(CLI::Range(0.0, 100.0).description(""));
  command.add_option("--exclusions", exclusions, "A list of reviewed exclusions")
      ->allow_extra_args(false)
      ->type_name("FILE");
  command.add_flag("--force", may_overwrite, "Overwrite files that you wrote or edited");
  command.add_flag("--verbose", lists_all, "List everything that is not covered");
}

bool OutputOptions::selects(const fs::path& file) const {
  const auto matches = [path = fs::absolute(file).lexically_normal().string()](const std::string& text) {
    const std::string whole =
        text.starts_with('/') ? text : "*/" + fs::path(text).lexically_normal().string();
    llvm::Expected<llvm::GlobPattern> pattern = llvm::GlobPattern::create(whole);
    if (!pattern)
      throw InputError(fmt::format("the pattern `{}`: {}", text, llvm::toString(pattern.takeError())));
    return pattern->match(path);
  };
  return (includes.empty() || std::ranges::any_of(includes, matches)) &&
         std::ranges::none_of(excludes, matches);
}

ExitStatus Pipeline::run() const {
  if (sources.empty()) throw InputError("no source file is left to work on");
  return Execution(*this).run();
}

}  // namespace logicov
