#include "logic/graph/data_flow.h"

#include <fmt/format.h>

#include "logic/graph/paths.h"
#include "model/error.h"

namespace logicov::logic {
namespace {

/// Where the definitions of one function can reach, as far as its graph tells.
class Reach {
 public:
  struct Use {
    PointId point{};
    NodePath path;
  };

  Reach(const Unit& unit, FunctionId function)
      : unit_(unit), graph_(unit.functions[function].graph), paths_(graph_) {
    for (const PointId id : unit.points_of(function)) {
      if (unit.points[id].kind == FlowPoint::Kind::definition) definitions_.push_back(id);
    }
  }

  [[nodiscard]] const std::vector<PointId>& definitions() const { return definitions_; }

  /// The definitions that are sure to end the life of another.
  [[nodiscard]] std::vector<PointId> killers_of(VariableId variable) const {
    std::vector<PointId> killers;
    std::ranges::copy_if(definitions_, std::back_inserter(killers), [&](PointId id) {
      return unit_.points[id].variable == variable && unit_.variables[variable].is_fixed;
    });
    return killers;
  }

  /// The uses that the value of `variable` at `start` may reach, each by a shortest path or else by every
  /// simple one.
  [[nodiscard]] std::vector<Use> uses_from(PointId start, VariableId variable,
                                           bool wants_every_path = false) const {
    const NodeIndex node = unit_.points[start].node;
    std::vector<Use> uses;
    if (!scan(node, start, variable, {node}, &uses)) return uses;
    const auto may_pass = [&](NodeIndex other) { return scan(other, {}, variable, {}, nullptr); };
    const auto has_use = [&](NodeIndex other) {
      std::vector<Use> found;
      scan(other, {}, variable, {}, &found);
      return !found.empty();
    };
    for (const NodePath& path : wants_every_path ? paths_.simple_from(node, may_pass, has_use)
                                                 : paths_.shortest_from(node, may_pass)) {
      if (!path.empty()) scan(path.back(), {}, variable, path, &uses);
    }
    if (wants_every_path) {
      // With the edge of its use, a path must still be simple.
      std::erase_if(uses, [&](const Use& use) {
        return unit_.points[use.point].edge_to &&
               (std::count(use.path.begin() + 1, use.path.end(), use.path.back()) > 1 ||
                std::count(use.path.begin(), use.path.end() - 1, use.path.front()) > 1);
      });
      return uses;
    }
    std::ranges::sort(uses, {}, [](const Use& use) { return std::pair(use.point, use.path.size()); });
    uses.erase(std::ranges::unique(uses, {}, &Use::point).begin(), uses.end());
    return uses;
  }

  /// Whether the definition may still stand when the function returns.
  [[nodiscard]] bool outlives(PointId definition) const {
    const FlowPoint& point = unit_.points[definition];
    return scan(point.node, definition, point.variable, {}, nullptr) &&
           !paths_
                .shortest_from(point.node,
                               [&](NodeIndex node) { return scan(node, {}, point.variable, {}, nullptr); })
                .back()
                .empty();
  }

 private:
  /// Adds the uses in `node`, from its start or else after a point, and says whether the value gets through.
  bool scan(NodeIndex node, std::optional<PointId> after, VariableId variable, const NodePath& path,
            std::vector<Use>* uses) const {
    for (const PointId id : graph_.nodes[node].points) {
      const FlowPoint& point = unit_.points[id];
      if (point.variable != variable || id <= after) continue;
      if (point.kind == FlowPoint::Kind::use && uses != nullptr) {
        uses->push_back({id, path});
        if (point.edge_to) uses->back().path.push_back(*point.edge_to);
      }
      if (point.kind == FlowPoint::Kind::definition && !point.is_conditional &&
          unit_.variables[variable].is_fixed)
        return false;
    }
    return true;
  }

  const Unit& unit_;
  const FlowGraph& graph_;
  Paths paths_;
  std::vector<PointId> definitions_;
};

std::string place_of(const Unit& unit, PointId id, const GraphOptions& options) {
  const FlowPoint& point = unit.points[id];
  const std::vector<FlowGraph::Node>& nodes = unit.functions[point.function].graph.nodes;
  if (point.edge_to) return fmt::format("edge ({},{})", nodes[point.node].name, nodes[*point.edge_to].name);
  if (options.is_whole) return "node " + nodes[point.node].name;
  return point.node == 0 ? point.text : '`' + point.text + '`';
}

/// A use on an edge counts only if the run goes on along that edge.
std::vector<Watch::Step> with_edge_of(const Unit& unit, PointId use, std::vector<Watch::Step> steps) {
  const FlowPoint& point = unit.points[use];
  if (point.edge_to)
    steps.push_back(
        {.points = {unit.functions[point.function].graph.nodes[*point.edge_to].point}, .is_next = true});
  return steps;
}

/// It lacks the steps between the two points.
Tour pair_tour(const Unit& unit, PointId definition, const Reach::Use& use,
               const std::vector<PointId>& killers, const GraphOptions& options) {
  const std::string& name = unit.variables[unit.points[definition].variable].name;
  return {fmt::format("{};{};{}", name, unit.points[definition].text, unit.points[use.point].text),
          fmt::format("`{}` from {} is used in {}", name, place_of(unit, definition, options),
                      place_of(unit, use.point, options)),
          unit.points[use.point].location,
          with_edge_of(unit, use.point,
                       {{{definition}}, {.points = {use.point}, .barred = killers, .carries = definition}}),
          {use.path}};
}

/// Pairs of a definition in an earlier call, of any function, with a use in `function`.
void add_lasting_pairs(const Unit& unit, FunctionId function, const Reach& reach, std::vector<Tour>& tours) {
  const PointId entry = unit.functions[function].graph.nodes.front().point;
  for (const PointId id : unit.points.ids()) {
    const FlowPoint& point = unit.points[id];
    if (point.kind != FlowPoint::Kind::definition || !unit.variables[point.variable].is_global) continue;
    const std::vector<Reach::Use> uses = reach.uses_from(entry, point.variable);
    if (uses.empty() || !Reach(unit, point.function).outlives(id)) continue;
    for (const Reach::Use& use : uses) {
      Tour& tour = tours.emplace_back(pair_tour(unit, id, use, reach.killers_of(point.variable), {}));
      tour.text += ';' + unit.functions[point.function].name;
      tour.goal += fmt::format(", after a call of `{}`", unit.functions[point.function].name);
      tour.steps.front().points = {entry};
    }
  }
}

}  // namespace

std::vector<Tour> each_definition(const Unit& unit, FunctionId function, const GraphOptions& options) {
  const Reach reach(unit, function);
  std::vector<Tour> tours;
  for (const PointId id : reach.definitions()) {
    const FlowPoint& point = unit.points[id];
    const std::string& name = unit.variables[point.variable].name;
    Tour tour{name + ';' + point.text,
              fmt::format("`{}` from {} is used", name, place_of(unit, id, options)),
              point.location,
              {{{id}}, {.barred = reach.killers_of(point.variable), .carries = id}}};
    std::vector<Reach::Use> uses = reach.uses_from(id, point.variable);
    // The steps cannot ask for one of several edges. So a use in a node is chosen, or else the nearest on an
    // edge.
    const auto is_on_edge = [&](const Reach::Use& use) { return unit.points[use.point].edge_to.has_value(); };
    if (!uses.empty() && std::ranges::all_of(uses, is_on_edge)) {
      uses = {std::ranges::min(uses, {}, [](const Reach::Use& use) { return use.path.size(); })};
    } else {
      std::erase_if(uses, is_on_edge);
    }
    for (const Reach::Use& use : uses) {
      tour.steps.back().points.push_back(use.point);
      tour.paths.push_back(use.path);
    }
    if (!uses.empty()) tour.steps = with_edge_of(unit, uses.front().point, std::move(tour.steps));
    if (!tour.paths.empty()) tours.push_back(std::move(tour));
  }
  return tours;
}

std::vector<Tour> each_pair(const Unit& unit, FunctionId function, const GraphOptions& options) {
  const Reach reach(unit, function);
  std::vector<Tour> tours;
  for (const PointId id : reach.definitions()) {
    const VariableId variable = unit.points[id].variable;
    for (const Reach::Use& use : reach.uses_from(id, variable))
      tours.push_back(pair_tour(unit, id, use, reach.killers_of(variable), options));
  }
  if (!options.is_whole) add_lasting_pairs(unit, function, reach, tours);
  return tours;
}

std::vector<Tour> each_du_path(const Unit& unit, FunctionId function, const GraphOptions& options) {
  const FlowGraph& graph = unit.functions[function].graph;
  const Reach reach(unit, function);
  std::vector<Tour> tours;
  for (const PointId id : reach.definitions()) {
    const VariableId variable = unit.points[id].variable;
    const std::vector<PointId> killers = reach.killers_of(variable);
    for (const Reach::Use& use : reach.uses_from(id, variable, true)) {
      if (tours.size() == kMaxPaths)
        throw InputError(fmt::format("there are more than {} such paths, which is the limit", kMaxPaths));
      Tour tour = pair_tour(unit, id, use, killers, options);
      const auto along = [&, ends = tour.steps](Touring touring) {
        const NodePath to_use(use.path.begin(), use.path.end() - (unit.points[use.point].edge_to ? 1 : 0));
        std::vector<Watch::Step> steps = steps_along(graph, to_use, touring, killers);
        steps.front() = ends[0];
        steps.push_back(ends[1]);
        steps.back().is_next = true;
        return with_edge_of(unit, use.point, std::move(steps));
      };
      tour.text += ';' + path_key(unit, graph, use.path);
      tour.goal += ", by the path " + path_text(graph, use.path);
      tour.steps = along(Touring::direct);
      if (options.touring != Touring::direct) tour.fallback = along(options.touring);
      tours.push_back(std::move(tour));
    }
  }
  return tours;
}

}  // namespace logicov::logic
