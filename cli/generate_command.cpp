#include "cli/generate_command.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "cli/own_tests.h"
#include "model/error.h"

namespace logicov {
namespace {

struct GenerateRequest {
  std::vector<std::string> files;
  std::vector<std::string> traces;
  Pipeline pipeline{.style = Style{}};
};

ExitStatus generate(GenerateRequest request) {
  namespace fs = std::filesystem;
  Pipeline& pipeline = request.pipeline;
  if (pipeline.style->is_skeleton && pipeline.style->framework == Framework::catch2)
    throw InputError("--skeleton needs GoogleTest, since Catch2 before version 3.3 cannot skip a test");
  pipeline.criteria = with_companions(pipeline.analysis.criterion_names());
  // A file that is named twice is taken once.
  std::set<fs::path> seen;
  for (const std::string& file : request.files) {
    if (pipeline.output.selects(file) && seen.insert(fs::weakly_canonical(fs::absolute(file))).second)
      pipeline.sources.push_back(pipeline.analysis.source_for(file, pipeline.criteria));
  }
  if (request.traces.empty()) return pipeline.run();

  refuse_mutation(pipeline.criteria);
  const Traces traces = read_traces(request.traces);
  pipeline.prepare = [&](Report& report) {
    report.given = given_for(traces, report, pipeline.criteria);
    if (report.given.empty())
      fmt::print(stderr, "logicov: warning: {}: the traces show no run of it\n", report.unit.file.string());
  };
  return pipeline.run();
}

}  // namespace

Command add_generate_command(CLI::App& app) {
  const auto request = std::make_shared<GenerateRequest>();
  Pipeline& pipeline = request->pipeline;
  CLI::App* command =
      app.add_subcommand("generate", "Write a GoogleTest suite and a report for C and C++ files");
  command->add_option("files", request->files, "The source files")->required()->type_name("FILE");
  pipeline.output.add_to(*command);
  pipeline.analysis.add_to(*command);
  command
      ->add_option("--have", request->traces, "Traces of your own tests; only the missing tests are written")
      ->allow_extra_args(false)
      ->type_name("TRACES");
  command->add_option("--proofs", pipeline.proofs, "Write each proof of infeasibility here, in SMT-LIB")
      ->type_name("DIR");
  const std::map<std::string, Framework> frameworks{{"gtest", Framework::gtest},
                                                    {"catch2", Framework::catch2}};
  command->add_option("--framework", pipeline.style->framework, "gtest (the default) or catch2")
      ->type_name("NAME")
      ->transform(CLI::CheckedTransformer(frameworks, CLI::ignore_case).description(""));
  command->add_flag("--skeleton", pipeline.style->is_skeleton,
                    "Leave the expected values for you to fill in");
  command->add_flag("--verify", pipeline.verifies,
                    "Build and run the tests under sanitizers, and check every claim");
  return {command, [request] { return generate(*request); }, &pipeline.analysis.flags};
}

}  // namespace logicov
