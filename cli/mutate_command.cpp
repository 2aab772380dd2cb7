#include "cli/mutate_command.h"

#include <deque>
#include <mutex>

#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include "cli/own_tests.h"
#include "cli/progress_line.h"
#include "cli/work.h"
#include "emit/gtest/test_names.h"
#include "measure/user_suite.h"
#include "model/error.h"

namespace logicov {
namespace {

struct MutateRequest {
  std::vector<std::string> suites;
  std::vector<std::string> cmake_flags;
  std::optional<double> seconds;
  Pipeline pipeline{.style = Style{}};
};

/// Runs the user's tests against the mutants that they reach.
class Trial {
 public:
  explicit Trial(const MutateRequest& request) : request_(request) {
    for (const std::string& suite : request.suites) {
      if (!std::filesystem::exists(suite)) throw InputError(suite + ": no such program or folder");
      const std::vector<TestCommand> commands =
          std::filesystem::is_directory(suite)
              ? build_with_mutants(workshops_.emplace_back(), suite,
                                   std::filesystem::read_symlink("/proc/self/exe"), request.cmake_flags,
                                   request.pipeline.output.workers)
              : std::vector<TestCommand>{{{std::filesystem::absolute(suite)}}};
      for (const TestCommand& command : commands) programs_.emplace_back(command);
    }
    if (std::ranges::all_of(programs_,
                            [](const UserProgram& program) { return program.traces().sources().empty(); }))
      throw InputError(
          "the tests have no mutants; give a CMake project, or programs built by `logicov cc` with "
          "LOGICOV_CRITERIA=mutation");
  }

  [[nodiscard]] std::vector<const Traces*> traces() const {
    std::vector<const Traces*> all;
    for (const UserProgram& program : programs_) all.push_back(&program.traces());
    return all;
  }

  void run(Report& report) {
    const Table<MutantId, Key> keys = mutant_keys(report.unit);
    std::vector<Given> reached;
    for (const UserProgram& program : programs_)
      reached.push_back(given_for(program.traces(), report, request_.pipeline.criteria));
    std::vector<ProbeId> probes;
    for (const Requirement& requirement : report.requirements) {
      if (report.unit.probes[requirement.probe].kind == ProbeKind::kill) probes.push_back(requirement.probe);
    }

    ProgressLine progress;
    run_jobs(probes.size(), request_.pipeline.output.workers, [&](std::size_t index) {
      progress.show(
          fmt::format("{}: mutant {} of {}", report.unit.file.filename().string(), index + 1, probes.size()));
      const MutantId mutant = report.unit.probes[probes[index]].mutant;
      for (std::size_t program = 0; program < programs_.size(); ++program) {
        const auto tests = reached[program].find({report.unit.mutants[mutant].site.reached});
        if (tests == reached[program].end()) continue;
        const UserProgram::Result result =
            programs_[program].run(keys[mutant], tests->second, request_.seconds);
        const std::scoped_lock lock(mutex_);
        std::optional<Kill>& kill = fates_[probes[index]];
        covering_.insert(tests->second.begin(), tests->second.end());
        killing_.insert(result.failed.begin(), result.failed.end());
        if (!result.is_whole) unfinished_.push_back({&programs_[program], keys[mutant], tests->second});
        if (!result.kill) continue;
        kill = std::min(kill.value_or(*result.kill), *result.kill);
        std::ranges::copy(result.failed, std::back_inserter(report.given[{probes[index]}]));
      }
    });
  }

  void judge(Report& report) {
    const std::vector<TestName> names = name_tests(report);
    count_only_given(report, [&](std::size_t index) {
      return names[report.verdicts[index].offer.front().test].full() + " would kill it";
    });
    for (std::size_t index = 0; index < report.verdicts.size(); ++index) {
      Verdict& verdict = report.verdicts[index];
      const auto fate = fates_.find(report.requirements[index].probe);
      if (verdict.status == Status::covered) verdict.kill = fate->second;
      if (verdict.status == Status::unknown)
        verdict.reason.insert(0, fate != fates_.end() ? "survived; " : "not reached; ");
      ++counts_[verdict.status == Status::covered      ? "killed"
                : verdict.status == Status::infeasible ? "equivalent"
                                                       : verdict.reason.substr(0, verdict.reason.find(';'))];
    }
    fates_.clear();
  }

  std::string complete(ReportHead& heading) {
    heading.criteria.resize(1);  // The others only guide the search.
    for (const std::string& test : covering_) {
      // A crash kept the tests after it from their turn.
      const auto kills = [&](const Run& run) {
        return std::ranges::count(run.tests, test) != 0 &&
               run.program->run(run.mutant, {test}, request_.seconds).kill;
      };
      if (!killing_.contains(test) && test.find('.') != std::string::npos &&
          std::ranges::none_of(unfinished_, kills))
        heading.idle_tests.push_back(test);
    }
    return fmt::format("{} killed, {} survived, {} not reached, {} equivalent.\n", counts_["killed"],
                       counts_["survived"], counts_["not reached"], counts_["equivalent"]);
  }

 private:
  struct Run {
    const UserProgram* program = nullptr;
    Key mutant = 0;
    std::vector<std::string> tests;
  };

  const MutateRequest& request_;
  std::deque<Workshop> workshops_;
  std::vector<UserProgram> programs_;
  std::mutex mutex_;
  std::map<ProbeId, std::optional<Kill>> fates_;  ///< Of the mutants of the present unit that were reached.
  std::map<std::string, std::size_t> counts_;
  std::set<std::string> covering_;
  std::set<std::string> killing_;
  std::vector<Run> unfinished_;
};

ExitStatus mutate(MutateRequest request) {
  Pipeline& pipeline = request.pipeline;
  pipeline.criteria = with_companions(std::array<std::string, 1>{"mutation"});
  Trial trial(request);
  pipeline.add(traced_sources(trial.traces(), pipeline.criteria, pipeline.output));
  pipeline.solving.looks_for_faults = false;
  pipeline.solving.reports_only_mutants = true;
  pipeline.prepare = [&](Report& report) { trial.run(report); };
  pipeline.conclude = [&](Report& report) { trial.judge(report); };
  pipeline.complete = [&](ReportHead& heading) { return trial.complete(heading); };
  return pipeline.run();
}

}  // namespace

Command add_mutate_command(CLI::App& app) {
  const auto request = std::make_shared<MutateRequest>();
  CLI::App* command = app.add_subcommand(
      "mutate", "Find the mutants that your own tests miss, and write tests that kill them");
  command
      ->add_option("suites", request->suites,
                   "A CMake project with tests, or test programs built with LOGICOV_CRITERIA=mutation")
      ->required()
      ->type_name("SUITE");
  request->pipeline.output.add_to(*command);
  request->pipeline.analysis.add_selection_to(*command, nullptr);
  request->pipeline.analysis.add_budget_to(*command);
  request->pipeline.output.add_keeping_to(*command);
  command
      ->add_option("--timeout", request->seconds,
                   "For one mutant's run (default: 1 s, plus five times the program's own time)")
      ->type_name("SECONDS")
      ->check(CLI::PositiveNumber.description(""));
  command->footer("Flags for CMake go last, after --: -- -DBUILD_TESTING=ON");
  return {command, [request] { return mutate(*request); }, &request->cmake_flags};
}

}  // namespace logicov
