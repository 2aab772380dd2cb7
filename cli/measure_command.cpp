#include "cli/measure_command.h"

#include <fmt/format.h>
#include <unistd.h>
#include <CLI/CLI.hpp>
#include <fstream>

#include "cli/configuration.h"
#include "cli/options.h"

#include "measure/compiler.h"
#include "model/error.h"
#include "project/files.h"
#include "project/own_tests.h"
#include "project/work.h"
#include "project/worker_pool.h"

namespace logicov::cli {
namespace {

bool is_run_by_ccache() {
  std::string name;
  std::ifstream(fmt::format("/proc/{}/comm", getppid())) >> name;
  return name == "ccache";
}

project::ExitStatus measure(project::Pipeline& pipeline, const std::vector<std::string>& paths) {
  measure::Traces traces = project::read_traces(paths);
  const measure::TracedUnit first =
      std::ranges::max_element(traces.units(), {}, [&](const auto& entry) {
        return std::pair(traces.has_events(entry.first), pipeline.output.selects(entry.second.file));
      })->second;
  if (pipeline.analysis.criteria.empty()) {
    std::ranges::copy_if(
        first.criteria, std::back_inserter(pipeline.analysis.criteria),
        [](const std::string& name) { return logic::criterion_named(name).probing != Probing::mutants; });
  }
  pipeline.analysis.graph.loop_bound = first.loop_bound;
  pipeline.criteria = logic::with_companions(pipeline.analysis.criterion_names());
  project::refuse_mutation(pipeline.criteria);
  project::take_traced_files(pipeline, std::move(traces));
  pipeline.solving.looks_for_faults = false;
  pipeline.conclude = project::judge_coverage;
  return pipeline.run();
}

}  // namespace

Command add_measure_command(CLI::App& app) {
  const auto pipeline = std::make_shared<project::Pipeline>();
  const auto paths = std::make_shared<std::vector<std::string>>();
  CLI::App* command =
      app.add_subcommand("measure", "Report what your own tests cover, and which of the rest is impossible");
  command->add_option("traces", *paths, "Folders or files that a program built with `logicov cc` has written")
      ->required()
      ->type_name("TRACES");
  add_output_options(*command, pipeline->output);
  add_selection_options(*command, pipeline->analysis, "those that were probed");
  add_budget_option(*command, pipeline->analysis);
  add_build_option(*command, pipeline->analysis,
                   "Count all the sources of this build, also those that no test links");
  add_configuration_option(*command);
  return {command, [=] {
            configure_traced_run(*command, *pipeline);
            return measure(*pipeline, *paths);
          }};
}

int stand_in_for_compiler(const std::vector<std::string>& words, bool is_cpp) {
  measure::CompilerOptions options{is_cpp, is_run_by_ccache()};
  project::AnalysisOptions analysis;
  CLI::App variables;
  variables.add_option("--criteria", analysis.criteria)->envname("LOGICOV_CRITERIA")->delimiter(',');
  variables.add_option("--loop-bound", options.loop_bound)->envname("LOGICOV_LOOP_BOUND");
  variables.parse(std::vector<std::string>{});
  options.criteria = logic::with_companions(analysis.criterion_names());
  // A fault of ours must not stop the user's build, so the first try has a process of its own.
  int status = 0;
  project::run_jobs(1, 1, [&](std::size_t /*index*/) {
    const auto receive = [&](const project::JobResult& job_result) {
      if (job_result.kind == project::JobResult::Kind::refused) throw InputError(job_result.cause);
      if (job_result.kind == project::JobResult::Kind::done) {
        status = job_result.result;
        return;
      }
      fmt::print(stderr, "logicov: warning: this gets no probes, and so will count as untested: {}\n",
                 job_result.cause);
      status = measure::run_compiler(words, {.is_cpp = is_cpp});
    };
    std::deque<project::Job> jobs{
        {[&](const project::JobContext&) { return measure::run_compiler(words, options); }, receive}};
    project::WorkerPool(1, std::numeric_limits<std::uint32_t>::max()).run(jobs);
  });
  return status;
}

}  // namespace logicov::cli
