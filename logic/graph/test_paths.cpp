#include "logic/graph/test_paths.h"

#include <set>

#include "logic/graph/monitor.h"
#include "logic/graph/paths.h"

namespace logicov::logic {
namespace {

/// Runs paths past the watches of some tours.
class Inspector {
 public:
  Inspector(const Unit& unit, FunctionId function, const std::vector<Tour>& tours)
      : unit_(unit), graph_(unit.functions[function].graph) {
    std::vector<Watch> watches;
    for (const Tour& tour : tours) watches.push_back({static_cast<ProbeId>(watches.size()), tour.steps});
    std::vector<const Watch*> pointers;
    for (const Watch& watch : watches) pointers.push_back(&watch);
    monitor_ = Monitor(unit, function, pointers);
    state_.resize(monitor_.state_size());
  }

  std::vector<std::size_t> met_by(const NodePath& path) {
    std::set<std::size_t> met;
    const auto pass = [&](PointId point) {
      // A definition that may be skipped starts its own pairs, and ends no other.
      const bool is_sure = !unit_.points[point].is_conditional;
      monitor_.match(
          state_.data(), ++now_, point, [](PointId /*definition*/) { return true; },
          [&](ProbeId probe) { met.insert(index_of(probe)); });
      if (is_sure) monitor_.pass(state_.data(), now_, point);
    };
    Monitor::start(state_.data(), ++now_);
    for (const NodeIndex node : path) {
      pass(graph_.nodes[node].point);
      for (const PointId point : graph_.nodes[node].points) pass(point);
    }
    return {met.begin(), met.end()};
  }

 private:
  const Unit& unit_;
  const FlowGraph& graph_;
  Monitor monitor_;
  std::vector<Monitor::Tick> state_;
  Monitor::Tick now_ = 0;
};

class Router {
 public:
  explicit Router(const FlowGraph& graph) : graph_(graph), paths_(graph) {}

  /// `start`, and then the shortest path along `part`, which may overlap it. Empty if there is none.
  NodePath joined(NodePath start, const NodePath& part) {
    std::size_t overlap = std::min(start.size(), part.size());
    while (overlap > 0 &&
           !std::equal(start.end() - static_cast<std::ptrdiff_t>(overlap), start.end(), part.begin()))
      --overlap;
    if (overlap == 0) {
      const NodePath& path = from(start.back())[part.front()];
      if (path.empty()) return {};
      start.insert(start.end(), path.begin() + 1, path.end() - 1);
    }
    start.insert(start.end(), part.begin() + static_cast<std::ptrdiff_t>(overlap), part.end());
    return start;
  }

  /// The shortest path from an initial node along `part`, and the shortest from `start` to a final node.
  NodePath started(const NodePath& part) {
    return shortest(&FlowGraph::Node::is_initial, [&](NodeIndex node) { return joined({node}, part); });
  }
  NodePath finished(const NodePath& start) {
    return start.empty()
               ? start
               : shortest(&FlowGraph::Node::is_final, [&](NodeIndex node) { return joined(start, {node}); });
  }

 private:
  const std::vector<NodePath>& from(NodeIndex node) {
    const auto [entry, is_new] = shortest_paths_.try_emplace(node);
    if (is_new) entry->second = paths_.shortest_from(node, [](NodeIndex /*node*/) { return true; });
    return entry->second;
  }

  NodePath shortest(bool FlowGraph::Node::* is_end,
                    const std::function<NodePath(NodeIndex)>& path_for) const {
    NodePath best;
    for (NodeIndex node = 0; node < graph_.nodes.size(); ++node) {
      NodePath path = graph_.nodes[node].*is_end ? path_for(node) : NodePath{};
      if (!path.empty() && (best.empty() || path.size() < best.size())) best = std::move(path);
    }
    return best;
  }

  const FlowGraph& graph_;
  Paths paths_;
  std::map<NodeIndex, std::vector<NodePath>> shortest_paths_;
};

void drop_spare(std::vector<NodePath>& tests, std::vector<std::vector<std::size_t>>& met, std::size_t count) {
  std::vector<unsigned> users(count);
  for (const std::vector<std::size_t>& tours : met) {
    for (const std::size_t tour : tours) ++users[tour];
  }
  for (std::size_t index = tests.size(); index-- > 0;) {
    if (std::ranges::any_of(met[index], [&](std::size_t tour) { return users[tour] == 1; })) continue;
    for (const std::size_t tour : met[index]) --users[tour];
    tests.erase(tests.begin() + static_cast<std::ptrdiff_t>(index));
    met.erase(met.begin() + static_cast<std::ptrdiff_t>(index));
  }
}

}  // namespace

GraphAnswer test_paths_for(const Unit& unit, FunctionId function, const std::vector<Tour>& tours) {
  const FlowGraph& graph = unit.functions[function].graph;
  Inspector inspector(unit, function, tours);
  Router router(graph);
  GraphAnswer answer;
  std::set<std::size_t> open;
  for (const Tour& tour : tours) {
    const auto can_be_toured = [&](const NodePath& path) {
      return !router.finished(router.started(path)).empty();
    };
    const auto path = std::ranges::find_if(tour.paths, can_be_toured);
    if (path != tour.paths.end()) open.insert(answer.requirements.size());
    answer.requirements.push_back({tour.goal, path != tour.paths.end() ? *path : tour.paths.front()});
  }

  // A test goes on to whatever is nearest, until it is about twice as long as the graph is large.
  while (!open.empty()) {
    NodePath test;
    for (;;) {
      NodePath best;
      std::size_t chosen = 0;
      for (const std::size_t index : open) {
        const NodePath& part = answer.requirements[index].path;
        NodePath longer = test.empty() ? router.started(part) : router.joined(test, part);
        if (longer.empty() || (!best.empty() && longer.size() >= best.size())) continue;
        best = std::move(longer);
        chosen = index;
      }
      if (best.empty() || (!test.empty() && best.size() > 2 * graph.nodes.size())) break;
      test = std::move(best);
      open.erase(chosen);
      for (const std::size_t index : inspector.met_by(test)) open.erase(index);
    }
    for (const std::size_t index : inspector.met_by(answer.tests.emplace_back(router.finished(test))))
      open.erase(index);
  }

  std::ranges::sort(answer.tests, {}, [](const NodePath& path) { return std::pair(path.size(), path); });
  std::vector<std::vector<std::size_t>> met = tours_met(unit, function, tours, answer.tests);
  drop_spare(answer.tests, met, tours.size());
  for (std::size_t test = met.size(); test-- > 0;) {
    for (const std::size_t index : met[test]) answer.requirements[index].test = test;
  }
  return answer;
}

std::vector<std::vector<std::size_t>> tours_met(const Unit& unit, FunctionId function,
                                                const std::vector<Tour>& tours,
                                                const std::vector<NodePath>& tests) {
  Inspector inspector(unit, function, tours);
  std::vector<std::vector<std::size_t>> met;
  for (const NodePath& test : tests) met.push_back(inspector.met_by(test));
  return met;
}

bool is_test_path(const FlowGraph& graph, const NodePath& path) {
  const auto lacks_edge = [&](NodeIndex from, NodeIndex to) {
    return std::ranges::none_of(
        graph.edges, [&](const FlowGraph::Edge& edge) { return edge.from == from && edge.to == to; });
  };
  return !path.empty() && graph.nodes[path.front()].is_initial && graph.nodes[path.back()].is_final &&
         std::ranges::adjacent_find(path, lacks_edge) == path.end();
}

}  // namespace logicov::logic
