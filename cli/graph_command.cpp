#include "cli/graph_command.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <CLI/CLI.hpp>

#include "cli/options.h"
#include "emit/report/graph_text.h"
#include "frontend/driver/parse.h"
#include "logic/graph/edge_list.h"
#include "logic/graph/test_paths.h"
#include "measure/drawing.h"
#include "model/error.h"
#include "project/analysis_options.h"
#include "project/files.h"
#include "project/work.h"

namespace logicov::cli {
namespace {

struct GraphRequest {
  logic::EdgeList list;
  project::AnalysisOptions analysis;
  std::string criterion = "ppc";
  std::string format = "text";
};

std::pair<Unit, FunctionId> graph_for(GraphRequest& request, const logic::Criterion& criterion) {
  frontend::refuse_other_language(request.list.name);
  if (request.analysis.functions.empty() && !frontend::is_source_file(request.list.name)) {
    request.list.text = project::read_file(request.list.name);
    return {logic::read_edge_list(request.list), {}};
  }
  if (!request.list.initial.empty() || !request.list.final.empty())
    throw InputError("--initial and --final are for edge lists, not for source files");
  Unit unit = frontend::compile(request.analysis.source_for(request.list.name, {&criterion})).unit;
  request.analysis.check_functions(unit.file.string(), project::subjects_in(unit));
  std::vector<std::string> names;
  FunctionId chosen{};
  for (const FunctionId id : unit.functions.ids()) {
    if (unit.functions[id].graph.nodes.empty() || !request.analysis.selects(unit.functions[id])) continue;
    names.push_back(unit.functions[chosen = id].name);
  }
  if (names.empty()) throw InputError(fmt::format("{}: defines no function", request.list.name));
  if (names.size() > 1)
    throw InputError(fmt::format("{}: choose one function with --function: {}", request.list.name,
                                 fmt::join(names, ", ")));
  return {std::move(unit), chosen};
}

std::string answer(GraphRequest request) {
  const logic::Criterion& criterion = logic::criterion_named(request.criterion);
  if (!criterion.has_paths)
    throw InputError(fmt::format(
        "`{}` is no criterion of paths; choose from nc, ec, epc, ppc, cpc, all-defs, all-uses, all-du-paths",
        criterion.name));
  const auto [unit, function] = graph_for(request, criterion);
  if (request.format == "dot") return emit::graph_dot(unit, function);
  if (request.format == "svg") return measure::svg_of(emit::graph_dot(unit, function));

  request.analysis.graph.is_whole = true;
  std::vector<logic::Tour> tours;
  try {
    tours = criterion.of_graph(unit, function, request.analysis.graph);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}: {}", request.list.name, criterion.name, error.what()));
  }
  if (tours.empty() && criterion.probing == Probing::data_flow && !unit.functions[function].is_subject)
    throw InputError(fmt::format("{}: no definition reaches a use; add lines such as `def x 1` and `use x 4`",
                                 request.list.name));
  GraphAnswer result = logic::test_paths_for(unit, function, tours);
  result.title = criterion.title;
  return (request.format == "json" ? emit::graph_json : emit::graph_text)(unit, function, result);
}

}  // namespace

Command add_graph_command(CLI::App& app) {
  const auto request = std::make_shared<GraphRequest>();
  CLI::App* command =
      app.add_subcommand("graph", "Print a flow graph's requirements and test paths, or draw it");
  command
      ->add_option("file", request->list.name,
                   "A source file, or an edge list; - reads one from standard input")
      ->required()
      ->type_name("FILE");
  command->add_option("--function", request->analysis.functions, "The function, in a source file")
      ->allow_extra_args(false)
      ->type_name("NAME");
  command
      ->add_option("--criterion", request->criterion,
                   "nc, ec, epc, ppc (the default), cpc, all-defs, all-uses or all-du-paths")
      ->type_name("NAME");
  command->add_option("--initial", request->list.initial, "The initial nodes (default: the first)")
      ->allow_extra_args(false)
      ->type_name("NODES");
  command->add_option("--final", request->list.final, "The final nodes (default: those with no successor)")
      ->allow_extra_args(false)
      ->type_name("NODES");
  add_graph_options(*command, request->analysis.graph, false);
  command->add_option("--format", request->format, "How to print (default: text)")
      ->transform(CLI::IsMember({"text", "json", "dot", "svg"}, CLI::ignore_case));
  command
      ->add_option("-p", request->analysis.build, "Take the flags from compile_commands.json in this folder")
      ->type_name("BUILD_DIR");
  const auto run = [request] {
    project::run_jobs(1, 1, [&](std::size_t /*index*/) { fmt::print("{}", answer(*request)); });
    return project::ExitStatus::done;
  };
  return {command, run, &request->analysis.flags};
}

}  // namespace logicov::cli
