#include "logic/graph/tour.h"

namespace logicov::logic {

std::vector<Watch::Step> steps_along(const FlowGraph& graph, const NodePath& path, Touring touring,
                                     const std::vector<PointId>& barred) {
  std::vector<Watch::Step> steps{{.points = {graph.nodes[path.front()].point}}};
  for (std::size_t index = 1; index < path.size(); ++index) {
    steps.push_back({.points = {graph.nodes[path[index]].point},
                     .is_next = touring == Touring::direct,
                     .barred = barred});
    // A sidetrip keeps every edge, and a detour only every node.
    if (touring == Touring::sidetrips) steps.back().after = {graph.nodes[path[index - 1]].point};
  }
  return steps;
}

std::string path_text(const FlowGraph& graph, const NodePath& path) {
  std::string text;
  for (const NodeIndex node : path) text += (text.empty() ? "" : " ") + graph.nodes[node].name;
  return text;
}

std::string path_key(const Unit& unit, const FlowGraph& graph, const NodePath& path) {
  std::string key;
  for (const NodeIndex node : path) key += unit.points[graph.nodes[node].point].text + ';';
  return key;
}

}  // namespace logicov::logic
