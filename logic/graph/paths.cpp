#include "logic/graph/paths.h"

#include <fmt/format.h>

#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/strong_components.hpp>
#include <deque>

#include "model/error.h"

namespace logicov::logic {
namespace {

using boost::make_iterator_range;

void add_path(std::vector<NodePath>& paths, const NodePath& path) {
  if (paths.size() == kMaxPaths)
    throw InputError(fmt::format("there are more than {} such paths, which is the limit", kMaxPaths));
  paths.push_back(path);
}

}  // namespace

Paths::Paths(const FlowGraph& graph) : graph_(graph), digraph_(graph.nodes.size()) {
  for (const FlowGraph::Edge& edge : graph.edges) boost::add_edge(edge.from, edge.to, digraph_);
  std::vector<boost::default_color_type> colours(graph.nodes.size());
  for (NodeIndex node = 0; node < graph.nodes.size(); ++node) {
    if (graph.nodes[node].is_initial)
      boost::breadth_first_visit(digraph_, node, boost::color_map(colours.data()));
  }
  for (NodeIndex node = 0; node < graph.nodes.size(); ++node) {
    if (colours[node] == boost::white_color) boost::clear_vertex(node, digraph_);
  }
}

void Paths::walk(NodeIndex start,
                 const std::function<bool(const NodePath&, std::span<const unsigned>)>& visit) const {
  NodePath path;
  std::vector<unsigned> visits(graph_.nodes.size());
  const auto extend = [&](const auto& self, NodeIndex node) -> void {
    if (++steps_ > kMaxPathSteps)
      throw InputError(
          fmt::format("listing the paths takes more than {} steps, which is the limit", kMaxPathSteps));
    path.push_back(node);
    ++visits[node];
    if (visit(path, visits)) {
      for (const std::size_t next : make_iterator_range(boost::adjacent_vertices(node, digraph_)))
        self(self, next);
    }
    --visits[node];
    path.pop_back();
  };
  extend(extend, start);
}

std::vector<NodePath> Paths::edge_pairs() const {
  std::vector<NodePath> paths;
  for (NodeIndex start = 0; start < graph_.nodes.size(); ++start) {
    walk(start, [&](const NodePath& path, std::span<const unsigned> /*visits*/) {
      const bool is_lone_edge = path.size() == 2 && boost::in_degree(start, digraph_) == 0 &&
                                boost::out_degree(path.back(), digraph_) == 0;
      if (path.size() == 3 || is_lone_edge) add_path(paths, path);
      return path.size() < 3;
    });
  }
  return paths;
}

std::vector<NodePath> Paths::prime() const {
  std::vector<NodePath> paths;
  for (NodeIndex start = 0; start < graph_.nodes.size(); ++start) {
    if (!graph_.nodes[start].is_initial && boost::in_degree(start, digraph_) == 0) continue;
    walk(start, [&](const NodePath& path, std::span<const unsigned> visits) {
      if (visits[path.back()] > 1) {
        if (path.back() == start) add_path(paths, path);
        return false;
      }
      const bool can_grow =
          std::ranges::any_of(make_iterator_range(boost::adjacent_vertices(path.back(), digraph_)),
                              [&](std::size_t next) { return visits[next] == 0 || next == start; });
      const auto [first, last] = boost::inv_adjacent_vertices(start, digraph_);
      if (!can_grow && std::all_of(first, last, [&](std::size_t before) { return visits[before] != 0; }))
        add_path(paths, path);
      return true;
    });
  }
  return paths;
}

std::vector<NodePath> Paths::complete(unsigned most) const {
  std::vector<NodePath> paths;
  for (NodeIndex start = 0; start < graph_.nodes.size(); ++start) {
    if (!graph_.nodes[start].is_initial || graph_.nodes[start].kind == FlowGraph::Node::Kind::handler)
      continue;
    walk(start, [&](const NodePath& path, std::span<const unsigned> visits) {
      if (visits[path.back()] > most) return false;
      if (graph_.nodes[path.back()].is_final) add_path(paths, path);
      return true;
    });
  }
  return paths;
}

bool Paths::has_cycle() const {
  std::vector<std::size_t> components(graph_.nodes.size());
  boost::strong_components(digraph_, components.data());
  const auto [first, last] = boost::edges(digraph_);
  return std::any_of(first, last, [&](const auto& edge) {
    return components[boost::source(edge, digraph_)] == components[boost::target(edge, digraph_)];
  });
}

std::vector<NodePath> Paths::simple_from(NodeIndex start, const NodeTest& may_pass,
                                         const NodeTest& is_end) const {
  // A walk that can come to no end would take exponential time for nothing.
  std::vector<bool> leads_on(graph_.nodes.size());
  std::vector<NodeIndex> waiting;
  for (NodeIndex node = 0; node < graph_.nodes.size(); ++node) {
    if (is_end(node)) waiting.push_back(node);
  }
  for (std::size_t next = 0; next < waiting.size(); ++next) {
    for (const std::size_t before :
         make_iterator_range(boost::inv_adjacent_vertices(waiting[next], digraph_))) {
      if (leads_on[before] || !may_pass(before)) continue;
      leads_on[before] = true;
      waiting.push_back(before);
    }
  }

  std::vector<NodePath> paths;
  walk(start, [&](const NodePath& path, std::span<const unsigned> visits) {
    if (path.size() == 1) return true;
    const bool is_new = visits[path.back()] == 1;
    if ((is_new || path.back() == start) && is_end(path.back())) add_path(paths, path);
    return is_new && leads_on[path.back()];
  });
  return paths;
}

std::vector<NodePath> Paths::shortest_from(NodeIndex start, const NodeTest& may_pass) const {
  std::vector<NodePath> paths(graph_.nodes.size());
  for (std::deque<NodePath> waiting{{start}}; !waiting.empty(); waiting.pop_front()) {
    for (const std::size_t next :
         make_iterator_range(boost::adjacent_vertices(waiting.front().back(), digraph_))) {
      if (!paths[next].empty()) continue;
      paths[next] = waiting.front();
      paths[next].push_back(next);
      if (may_pass(next)) waiting.push_back(paths[next]);
    }
  }
  return paths;
}

}  // namespace logicov::logic
