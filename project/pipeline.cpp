#include "project/pipeline.h"

#include <fmt/format.h>

#include "emit/tests/project.h"
#include "frontend/driver/precompiled_headers.h"
#include "logic/exclusions.h"
#include "model/error.h"
#include "project/examples.h"
#include "project/files.h"
#include "project/gates.h"
#include "project/keeping/layout.h"
#include "project/shards.h"
#include "project/traced_planning.h"
#include "project/unit_cache.h"
#include "project/unit_job.h"
#include "project/work.h"

namespace logicov::project {
namespace {

namespace fs = std::filesystem;

class Execution {
 public:
  explicit Execution(const Pipeline& pipeline)
      : pipeline_(pipeline),
        output_(pipeline.output),
        pool_(output_.workers, output_.mebibytes),
        cache_(pipeline.cache),
        folder_(output_.folder, output_.may_overwrite) {}

  ExitStatus run() {
    catch_interrupt();
    for (const logic::Criterion* criterion : pipeline_.criteria)
      run_results_.heading.criteria.emplace_back(criterion->name);
    Thresholds(output_.fail_under).require_among(run_results_.heading.criteria);
    if (!pipeline_.earlier.empty() && suite_records_in(pipeline_.earlier).empty())
      throw InputError(fmt::format("--earlier {}: {}", pipeline_.earlier,
                                   fs::exists(pipeline_.earlier)
                                       ? "has no .logicov-tests/ with the records of a suite"
                                       : "no such folder"));
    gather();
    check_use();
    std::ranges::sort(run_results_.skipped);
    run_results_.heading.tool_version = LOGICOV_VERSION;
    run_results_.heading.command = pipeline_.command;
    run_results_.heading.has_traces = pipeline_.traces.has_value();
    run_results_.is_since = !pipeline_.since.empty();
    run_results_.has_other_basis = !pipeline_.earlier.empty();
    run_results_.is_shard = pipeline_.shard.has_value();
    if (pipeline_.style) run_results_.framework = pipeline_.style->framework;
    run_results_.is_verified = pipeline_.verifies;
    if (pipeline_.complete) run_results_.remarks += pipeline_.complete(run_results_.heading);
    if (!pipeline_.since.empty())
      run_results_.remarks += fmt::format("This is only about what has changed since {}.\n", pipeline_.since);
    if (!pipeline_.shard) return publish(run_results_, output_, pipeline_.proofs);

    std::vector<std::string> stems;
    std::map<std::string, std::string> checksums;
    for (const PlannedUnit& unit : units_) {
      stems.push_back(unit.stem);
      // Each machine may write its own generated headers.
      const bool has_history = !unit.unversioned.contains(whole_path(unit.source.file));
      for (const fs::path& file : unit.files) {
        if (!(has_history && unit.unversioned.contains(file)) && !checksums.contains(short_path(file)))
          checksums[short_path(file)] = measure::checksum_of(read_file(file));
      }
    }
    if (pipeline_.is_project) {
      for (const fs::path& file : pipeline_.analysis.project().files())
        run_results_.heading.files.push_back(short_path(file));
    } else {
      for (const PlannedUnit& unit : units_)
        run_results_.heading.files.push_back(short_path(unit.source.file));
    }
    const std::string shard = shard_bytes(run_results_, *pipeline_.shard, stems, checksums);
    for (emit::UnitResult& result : run_results_.results) lay_out_tests(result, *formatter_);
    return publish(run_results_, output_, pipeline_.proofs, {{kShardName, shard}});
  }

 private:
  void gather() {
    ProgressLine progress;
    RunSetting setting{pipeline_, pool_, cache_, folder_, progress, output_.exclusions};
    for (const std::string& file : output_.exclusion_lists)
      std::ranges::move(logic::exclusions_in_list(file, read_file(file)),
                        std::back_inserter(setting.exclusions));
    if (pipeline_.style) formatter_.emplace(output_.folder);
    // A shard stores its tests unformatted, since the folder that they are merged into decides on their
    // style.
    if (!pipeline_.shard) setting.formatter = formatter_;
    progress.show("reading the files");
    Planning planning = plan();
    if (planning.units.empty() && planning.skipped.empty())
      throw InputError("no source file is left to work on");
    units_ = std::move(planning.units);
    name_suites();
    gather_examples();
    run_results_.left_out = std::move(planning.left_out);
    run_results_.unseen = std::move(planning.unseen);
    note_other_sources(planning.skipped);
    if (!pipeline_.since.empty() &&
        setting.changes.emplace(pipeline_.since, pipeline_.earlier_folder(), units_).lacks_records())
      run_results_.remarks += "There are no earlier tests, so a change of flags could not be seen.\n";
    SuiteRecords suites = suite_records_in(pipeline_.earlier_folder());
    for (const PlannedUnit& unit : units_) suites[unit.stem];
    setting.shares_folder = pipeline_.is_project || suites.size() > 1;
    setting.has_several = pipeline_.is_project || units_.size() > 1;
    const Shard shard = pipeline_.shard.value_or(Shard{});
    if (shard.number == 1) run_results_.skipped = std::move(planning.skipped);
    protect_sources();

    std::deque<Job> jobs;
    for (const std::size_t index : members_of(shard, units_)) {
      const PlannedUnit& unit = units_[index];
      if (setting.changes && setting.changes->of(unit).is_empty()) {
        run_results_.untouched.push_back(unit.stem);
        run_results_.heading.files_unchanged.push_back(short_path(unit.source.file));
      } else if (std::optional<emit::UnitResult> known = recall_unit(unit, setting)) {
        results_[index] = std::move(*known);
      } else if (pipeline_.complete) {
        folder_.check(common_file_names(pipeline_.style));
        results_[index] = work_on(unit, setting);
      } else {
        jobs.push_back({[&](const JobContext&) { return work_on(unit, setting); },
                        [=, this](const JobResult& job_result) { receive(index, job_result); },
                        static_cast<double>(fs::file_size(unit.source.file) + 1)});
      }
    }
    if (!jobs.empty()) folder_.check(common_file_names(pipeline_.style));
    // A large file that came last would leave the other workers idle.
    std::ranges::sort(jobs, std::greater(), &Job::weight);
    pool_.run(jobs);
    for (auto& [index, result] : results_) run_results_.results.push_back(std::move(result));
    std::ranges::sort(run_results_.heading.files_unchanged);
  }

  void note_other_sources(const std::vector<std::string>& skipped) {
    if (pipeline_.analysis.build.empty()) return;
    std::set<std::string> others;
    for (const fs::path& file : pipeline_.analysis.project().files()) {
      const std::string name = short_path(file).string();
      const auto is_about_it = [&](const std::string& why) { return why.starts_with(name + ':'); };
      // A build may compile the tests that we wrote.
      if (frontend::is_source_file(file) && !frontend::is_cmake_pch(file) &&
          file.parent_path() != whole_path(pipeline_.earlier_folder()) &&
          std::ranges::none_of(skipped, is_about_it))
        others.insert(name);
    }
    for (const PlannedUnit& unit : units_) others.erase(short_path(unit.source.file).string());
    for (const std::string& file : run_results_.left_out) others.erase(file);
    run_results_.heading.files_left_out.assign(others.begin(), others.end());
  }

  void gather_examples() {
    std::vector<fs::path> files;
    if (!pipeline_.analysis.build.empty()) files = pipeline_.analysis.project().files();
    std::map<std::vector<std::string>, std::vector<std::string>> by_folders;
    for (PlannedUnit& unit : units_) {
      const auto [entry, is_new] = by_folders.try_emplace(unit.analysis.example_folders);
      if (is_new) entry->second = examples_in(entry->first);
      unit.examples = entry->second;
      if (pipeline_.style)
        std::ranges::move(literals_near(unit.source.file, unit.files, files),
                          std::back_inserter(unit.examples));
    }
  }

  void name_suites() {
    std::vector<fs::path> files;
    for (const PlannedUnit& unit : units_) files.push_back(unit.source.file);
    const std::vector<std::string> stems = stems_in(pipeline_.earlier_folder(), files);
    for (std::size_t index = 0; index < stems.size(); ++index) units_[index].stem = stems[index];
  }

  [[nodiscard]] Planning plan() const {
    if (pipeline_.takes_traced_files) {
      const auto is_selected = [&](const fs::path& file) { return output_.selects(file); };
      return plan_traced_units(pipeline_, survey_traces(pipeline_, pool_, is_selected));
    }
    Planning planning = plan_units(pipeline_, pool_, cache_);
    if (!pipeline_.traces) return planning;
    std::set<fs::path> files;
    for (const PlannedUnit& unit : planning.units) files.insert(whole_path(unit.source.file));
    const TraceSurvey survey =
        survey_traces(pipeline_, pool_, [&](const fs::path& file) { return files.contains(file); });
    if (!survey.skipped.empty()) throw InputError(survey.skipped.front());
    for (PlannedUnit& unit : planning.units) unit.traced_ids = survey.ids_for(whole_path(unit.source.file));
    return planning;
  }

  void receive(std::size_t index, const JobResult& job_result) {
    const std::string file = units_[index].source.file.string();
    switch (job_result.kind) {
      case JobResult::Kind::done: results_[index] = job_result.result; break;
      case JobResult::Kind::late:
      case JobResult::Kind::crashed:
        results_[index] = {.file = file, .stem = units_[index].stem, .errors = {job_result.cause}};
        break;
      case JobResult::Kind::out_of_memory:
        run_results_.skipped.push_back(file + ": " + job_result.cause);
        break;
      case JobResult::Kind::refused:
        if (!pipeline_.is_project && !(pipeline_.takes_traced_files && units_.size() > 1))
          throw InputError(job_result.cause);
        run_results_.skipped.push_back(job_result.cause);
    }
  }

  void protect_sources() const {
    std::set<fs::path> outputs;
    for (const PlannedUnit& unit : units_) {
      for (const std::string& name :
           {emit::tests_name(unit.stem, pipeline_.style.value_or(emit::Style{}).framework),
            unit.stem + "_unit.c", unit.stem + "_unit.cpp", unit.stem + "_unit.h"})
        outputs.insert(whole_path(fs::path(output_.folder) / name));
    }
    for (const std::string& name : common_file_names(pipeline_.style))
      outputs.insert(whole_path(fs::path(output_.folder) / name));
    for (const PlannedUnit& unit : units_) {
      if (pipeline_.style && outputs.contains(whole_path(unit.source.file)))
        throw InputError(unit.source.file.string() +
                         ": a generated file would take its place; choose another folder");
    }
  }

  /// Refuses a function, an assumption, an instance or a pattern that fits no unit, if this run has seen them
  /// all.
  void check_use() {
    const auto has_failed = [](const emit::UnitResult& result) { return !result.errors.empty(); };
    if (results_.size() != units_.size() || !run_results_.skipped.empty() ||
        std::ranges::any_of(run_results_.results, has_failed))
      return;
    std::vector<std::string> functions;
    std::set<std::string> used;
    std::set<std::string> used_patterns;
    for (const emit::UnitResult& result : run_results_.results) {
      std::ranges::copy(result.functions, std::back_inserter(functions));
      used.insert(result.used.begin(), result.used.end());
      used_patterns.insert(result.used_patterns.begin(), result.used_patterns.end());
    }
    std::set<std::string> idle;
    for (const PlannedUnit& unit : units_) {
      for (const Contract& contract : unit.source.contracts) {
        const std::string text =
            fmt::format("{}: no file of this run has `{}`", contract.origin(), contract.name);
        if (used.contains(contract.origin()) || !idle.insert(text).second) continue;
        if (pipeline_.is_project && !pipeline_.shard && pipeline_.since.empty() && output_.includes.empty() &&
            output_.excludes.empty())
          throw InputError(text);
        run_results_.remarks += text + ", so its contract was not used.\n";
      }
    }
    pipeline_.analysis.check_functions(units_.size() == 1 ? units_.front().source.file.string() : "",
                                       functions);
    for (const PlannedUnit& unit : units_) {
      for (const std::string& pattern : unit.analysis.stubbed) {
        if (!used_patterns.contains(pattern))
          throw InputError(
              fmt::format("--stub `{}` matches no function that the files define or call", pattern));
      }
      for (const auto& list : {unit.source.assumptions, unit.source.instantiations}) {
        for (const std::string& item : list) {
          if (!used.contains(item))
            throw InputError(
                fmt::format("`{}` fits none of the files; try it on one of them to see why", item));
        }
      }
    }
  }

  const Pipeline& pipeline_;
  const OutputOptions& output_;
  WorkerPool pool_;
  Cache cache_;
  SuiteFolder folder_;
  std::optional<Formatter> formatter_;
  std::vector<PlannedUnit> units_;
  std::map<std::size_t, emit::UnitResult> results_;
  RunResults run_results_;
};

}  // namespace

ExitStatus Pipeline::run() const {
  const bool is_new = !fs::exists(output.folder);
  ExitStatus status = ExitStatus::done;
  try {
    run_jobs(1, 1, [&](std::size_t /*index*/) { status = Execution(*this).run(); });
  } catch (const InputError&) {
    // A run that is refused leaves no folder behind that has only its cache in it.
    std::error_code ignored;
    if (is_new && fs::path(cache).parent_path() == output.folder) fs::remove_all(cache, ignored);
    if (is_new) fs::remove(output.folder, ignored);
    throw;
  }
  return status;
}

}  // namespace logicov::project
