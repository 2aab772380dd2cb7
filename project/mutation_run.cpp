#include "project/mutation_run.h"

#include <fmt/format.h>

#include <deque>
#include <mutex>
#include <shared_mutex>

#include "emit/tests/test_names.h"
#include "measure/relocation.h"
#include "measure/user_suite.h"
#include "model/error.h"
#include "project/files.h"
#include "project/gates.h"
#include "project/own_tests.h"
#include "project/progress_line.h"
#include "project/work.h"

namespace logicov::project {
namespace {

/// Runs the user's tests against the mutants that they reach.
class MutantTrial {
 public:
  explicit MutantTrial(const MutateRequest& request) : request_(request) {
    for (const std::string& suite : request.suites) add(suite);
    if (traces_.units().empty())
      throw InputError(
          "the tests have no mutants; give a CMake project, or programs built by `logicov cc` with "
          "LOGICOV_CRITERIA=mutation");
    for (const auto& [id, unit] : traces_.units()) {
      if (unit.version != measure::kTraceVersion)
        throw InputError(unit.file.string() + ": was built by an earlier logicov; build the tests again");
    }
    measure::relocate(traces_);
  }

  [[nodiscard]] const measure::Traces& traces() const { return traces_; }

  void run(const std::set<measure::Key>& ids, Report& report) {
    const Table<MutantId, measure::Key> keys = measure::mutant_keys(report.unit);
    std::vector<Given> reached;
    for (const measure::UserProgram& program : programs_)
      reached.push_back(program.traces().events_of(ids, report.unit));
    std::vector<ProbeId> probes;
    for (const Requirement& requirement : report.requirements) {
      if (report.unit.probes[requirement.probe].kind == ProbeKind::kill) probes.push_back(requirement.probe);
    }

    ProgressLine progress;
    run_jobs(probes.size(), request_.pipeline.output.workers, [&](std::size_t index) {
      progress.show(
          fmt::format("{}: mutant {} of {}", report.unit.file.filename().string(), index + 1, probes.size()));
      const MutantId mutant = report.unit.probes[probes[index]].mutant;
      bool is_killed = false;
      for (std::size_t program = 0; program < programs_.size(); ++program) {
        const auto tests = reached[program].find({report.unit.mutants[mutant].site.reached});
        if (tests == reached[program].end()) continue;
        const Run run{&programs_[program], keys[mutant], tests->second};
        const measure::UserProgram::Result result =
            is_killed ? measure::UserProgram::Result{.is_whole = false} : start(run);
        is_killed |= result.kill.has_value();
        const std::scoped_lock lock(mutex_);
        std::optional<Kill>& kill = fates_[probes[index]];
        for (const std::string& test : run.tests) covering_.insert(run.program->name_of(test));
        killing_.insert(result.failed.begin(), result.failed.end());
        if (!result.is_whole) unfinished_.push_back(run);
        if (!result.kill) continue;
        kill = result.kill;
        report.given[{probes[index]}] = result.failed;
      }
    });
  }

  void judge(Report& report) {
    const std::vector<emit::TestName> names = emit::name_tests(report);
    count_only_given(report, [&](std::size_t index) {
      return Reason{ReasonKind::killing_test_exists, names[report.verdicts[index].offer.front().test].full()};
    });
    for (std::size_t index = 0; index < report.verdicts.size(); ++index) {
      Verdict& verdict = report.verdicts[index];
      const auto fate = fates_.find(report.requirements[index].probe);
      const bool is_reached = fate != fates_.end();
      if (verdict.status == Status::covered) {
        verdict.kill = fate->second;
        ++counts_.killed;
      } else if (verdict.status == Status::infeasible) {
        ++counts_.equivalent;
      } else {
        verdict.reason = {
            .kind = is_reached ? ReasonKind::mutant_survived : ReasonKind::mutant_unreached_by_own_tests,
            .causes = {verdict.reason}};
        ++(is_reached ? counts_.survived : counts_.not_reached);
      }
    }
    fates_.clear();
  }

  std::string complete(emit::ReportHead& heading) {
    for (const measure::UserProgram& program : programs_) program.check_unharmed();
    heading.criteria.resize(1);  // The others only guide the search.
    for (const std::string& test : covering_) {
      // A crash, or an earlier test's kill, kept some tests from their turn.
      const auto kills = [&](Run run) {
        std::erase_if(run.tests, [&](const std::string& one) { return run.program->name_of(one) != test; });
        return !run.tests.empty() && start(run).kill;
      };
      if (!killing_.contains(test) && covering_.size() > 1 && !is_program(test) &&
          std::ranges::none_of(unfinished_, kills))
        heading.idle_tests.push_back(test);
    }
    return fmt::format("{} killed, {} survived, {} not reached, {} equivalent.\n", counts_.killed,
                       counts_.survived, counts_.not_reached, counts_.equivalent);
  }

 private:
  struct Counts {
    std::size_t killed = 0;
    std::size_t survived = 0;
    std::size_t not_reached = 0;
    std::size_t equivalent = 0;
  };

  struct Run {
    const measure::UserProgram* program = nullptr;
    measure::Key mutant = 0;
    std::vector<std::string> tests;
  };

  /// A folder is a build or a project of CMake's, and anything else a program.
  void add(const std::string& suite) {
    namespace fs = std::filesystem;
    if (!fs::exists(suite)) throw InputError(suite + ": no such program or folder");
    measure::Confinement confinement{.layered = {fs::current_path()}};
    for (const std::string& folder : request_.writable) {
      if (!fs::exists(folder)) throw InputError(fmt::format("--writable {}: no such folder", folder));
      confinement.writable.insert(fs::canonical(folder));
    }
    std::vector<measure::TestCommand> commands{{{fs::absolute(suite)}}};
    if (fs::is_directory(suite)) {
      fs::path build = fs::canonical(suite);
      confinement.layered.insert(build);
      if (!fs::exists(build / "CTestTestfile.cmake")) {
        build = fs::canonical(build_folders_.emplace_back().path());
        measure::build_with_mutants(suite, build, fs::read_symlink("/proc/self/exe"), request_.cmake_flags,
                                    request_.pipeline.output.workers);
        confinement.expendable.insert(build);
      }
      commands = measure::tests_in_build(build);
      if (commands.empty()) throw InputError(suite + ": CTest lists no test");
      if (fs::exists(build / "Testing")) confinement.expendable.insert(build / "Testing");
    }
    for (const measure::TestCommand& command : commands)
      traces_.add(programs_.emplace_back(command, confinement, request_.seconds).traces());
  }

  measure::UserProgram::Result start(const Run& run) {
    std::shared_lock shared(running_, std::defer_lock);
    std::unique_lock exclusive(running_, std::defer_lock);
    run.program->is_exclusive() ? exclusive.lock() : shared.lock();
    return run.program->run(run.mutant, run.tests);
  }

  /// Whether the name stands for what a program of GoogleTest's does outside its tests.
  [[nodiscard]] bool is_program(const std::string& test) const {
    return std::ranges::any_of(programs_, [&](const measure::UserProgram& program) {
      return program.has_named_tests() && program.name_of("") == test;
    });
  }

  const MutateRequest& request_;
  measure::Traces traces_;
  std::shared_mutex running_;
  std::deque<measure::BuildFolder> build_folders_;
  std::vector<measure::UserProgram> programs_;
  std::mutex mutex_;
  std::map<ProbeId, std::optional<Kill>> fates_;  ///< Of the mutants of the present unit that were reached.
  Counts counts_;
  std::set<std::string> covering_;
  std::set<std::string> killing_;
  std::vector<Run> unfinished_;
};

}  // namespace

ExitStatus mutate(MutateRequest& request) {
  Pipeline& pipeline = request.pipeline;
  if (request.suites.empty() && pipeline.analysis.build.empty())
    throw InputError("name a CMake project or test programs, or a build folder with -p");
  if (request.suites.empty()) request.suites = {pipeline.analysis.build};
  // A mistake in it is found before the time for a build is spent.
  Thresholds(pipeline.output.fail_under).require_among({"mutation"});
  pipeline.criteria = logic::with_companions(std::array<std::string, 1>{"mutation"});
  MutantTrial trial(request);
  take_traced_files(pipeline, trial.traces());
  pipeline.solving.looks_for_faults = false;
  pipeline.solving.reports_only_mutants = true;
  pipeline.prepare = [&](const std::set<measure::Key>& ids, Report& report) { trial.run(ids, report); };
  pipeline.conclude = [&](Report& report) { trial.judge(report); };
  pipeline.complete = [&](emit::ReportHead& heading) { return trial.complete(heading); };
  return pipeline.run();
}

}  // namespace logicov::project
