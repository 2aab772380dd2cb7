#include "logic/graph/control_flow.h"

#include <fmt/format.h>

#include "logic/graph/paths.h"
#include "model/error.h"

namespace logicov::logic {
namespace {

using NodeKind = FlowGraph::Node::Kind;

std::vector<Tour> each_point(const Unit& unit, FunctionId function, FlowPoint::Kind kind,
                             std::string_view verb) {
  std::vector<Tour> tours;
  for (const PointId id : unit.points_of(function)) {
    const FlowPoint& point = unit.points[id];
    if (point.kind == kind)
      tours.push_back({point.text, fmt::format("`{}` {}", point.text, verb), point.location, {{{id}}}});
  }
  return tours;
}

std::vector<Tour> each_path(const Unit& unit, FunctionId function, const std::vector<NodePath>& paths,
                            Touring touring) {
  const FlowGraph& graph = unit.functions[function].graph;
  std::vector<Tour> tours;
  for (const NodePath& path : paths) {
    // The entry has the place of the function's name.
    const NodeIndex first = path[path.size() > 1 && graph.nodes[path[0]].kind == NodeKind::entry ? 1 : 0];
    tours.push_back({path_key(unit, graph, path),
                     "the path " + path_text(graph, path) + " is toured",
                     unit.points[graph.nodes[first].point].location,
                     steps_along(graph, path, Touring::direct),
                     {path}});
    if (touring != Touring::direct) tours.back().fallback = steps_along(graph, path, touring);
  }
  return tours;
}

}  // namespace

std::vector<Tour> each_call(const Unit& unit, FunctionId function, const GraphOptions& /*options*/) {
  return each_point(unit, function, FlowPoint::Kind::call, "is called");
}

std::vector<Tour> each_statement(const Unit& unit, FunctionId function, const GraphOptions& /*options*/) {
  return each_point(unit, function, FlowPoint::Kind::statement, "runs");
}

std::vector<Tour> each_line(const Unit& unit, FunctionId function, const GraphOptions& options) {
  std::map<std::uint32_t, Tour> lines;
  for (const Tour& statement : each_statement(unit, function, options)) {
    const auto [line, is_new] = lines.try_emplace(statement.location.line, statement);
    if (is_new) line->second.goal = fmt::format("the line of `{}` runs", statement.text);
    if (!is_new) line->second.steps[0].points.push_back(statement.steps[0].points[0]);
  }
  const auto tours = std::views::values(lines);
  return {tours.begin(), tours.end()};
}

std::vector<Tour> each_counted_line(const Unit& unit, FunctionId function, const GraphOptions& options) {
  std::vector<Tour> tours = each_line(unit, function, options);
  std::ranges::move(each_point(unit, function, FlowPoint::Kind::landmark, "is passed"),
                    std::back_inserter(tours));
  return tours;
}

std::vector<Tour> each_node(const Unit& unit, FunctionId function, const GraphOptions& options) {
  const FlowGraph& graph = unit.functions[function].graph;
  std::vector<Tour> tours;
  for (NodeIndex index = 0; index < graph.nodes.size(); ++index) {
    const FlowGraph::Node& node = graph.nodes[index];
    if (!options.is_whole && (node.kind == NodeKind::entry || node.kind == NodeKind::exit)) continue;
    const FlowPoint& point = unit.points[node.point];
    const std::string goal =
        options.is_whole ? fmt::format("node {} is reached", node.name)
                         : fmt::format("the {} `{}` is reached",
                                       node.kind == NodeKind::decision ? "decision" : "block at", point.text);
    tours.push_back({point.text, goal, point.location, {{{node.point}}}, {{index}}});
  }
  return tours;
}

std::vector<Tour> each_edge(const Unit& unit, FunctionId function, const GraphOptions& options) {
  const FlowGraph& graph = unit.functions[function].graph;
  std::vector<FlowGraph::Edge> edges = graph.edges;
  std::ranges::sort(edges, {}, [](const FlowGraph::Edge& edge) {
    return std::tuple(edge.from, edge.label == "false", edge.to);
  });
  std::vector<Tour> tours;
  for (const auto& [from, to, label] : edges) {
    if (!options.is_whole && label.empty()) continue;
    const FlowPoint& point = unit.points[graph.nodes[from].point];
    const NodePath path{from, to};
    const std::string goal = options.is_whole ? "the edge " + path_text(graph, path) + " is taken"
                                              : fmt::format("`{}` takes its `{}` branch", point.text, label);
    tours.push_back(
        {point.text + ';' + label, goal, point.location, steps_along(graph, path, Touring::direct), {path}});
  }
  return tours;
}

std::vector<Tour> each_edge_pair(const Unit& unit, FunctionId function, const GraphOptions& options) {
  return each_path(unit, function, Paths(unit.functions[function].graph).edge_pairs(), options.touring);
}

std::vector<Tour> each_prime_path(const Unit& unit, FunctionId function, const GraphOptions& options) {
  return each_path(unit, function, Paths(unit.functions[function].graph).prime(), options.touring);
}

std::vector<Tour> each_complete_path(const Unit& unit, FunctionId function, const GraphOptions& options) {
  const Paths paths(unit.functions[function].graph);
  if (!options.loop_bound && paths.has_cycle())
    throw InputError("the graph has a loop, so its complete paths are infinitely many; give --loop-bound");
  return each_path(unit, function, paths.complete(options.loop_bound.value_or(0) + 1), options.touring);
}

std::vector<Tour> loop_rounds(const Unit& unit, FunctionId function, const GraphOptions& /*options*/) {
  const FlowGraph& graph = unit.functions[function].graph;
  std::vector<FlowGraph::Loop> loops = graph.loops;
  std::ranges::sort(loops, {}, &FlowGraph::Loop::start);
  std::vector<Tour> tours;
  for (const FlowGraph::Loop& loop : loops) {
    std::vector<PointId> outside{loop.start};
    for (NodeIndex node = 0; node < graph.nodes.size(); ++node) {
      if (node < loop.first || node >= loop.end) outside.push_back(graph.nodes[node].point);
    }
    const Watch::Step start{{loop.start}};
    const Watch::Step round{.points = {loop.round}, .barred = {loop.start, loop.round}};
    const Watch::Step end{.points = outside, .barred = {loop.round}};
    const FlowPoint& point = unit.points[loop.start];
    const auto add = [&](const char* rounds, std::vector<Watch::Step> steps) {
      tours.push_back({point.text + ';' + rounds, fmt::format("`{}` makes {}", point.text, rounds),
                       point.location, std::move(steps)});
    };
    if (loop.may_skip) add("no round", {start, end});
    add("one round", {start, round, end});
    add("many rounds", {start, round, round});
  }
  return tours;
}

}  // namespace logicov::logic
