// The paths of a flow graph that criteria ask for.
#pragma once

#include <boost/graph/adjacency_list.hpp>
#include <functional>
#include <span>

#include "model/flow.h"

namespace logicov::logic {

/// The most paths that one criterion lists for one function, and the most steps that it may take to find
/// them.
inline constexpr std::size_t kMaxPaths = 2000;
inline constexpr std::size_t kMaxPathSteps = 4'000'000;

/// Every function that lists paths throws `InputError` past those limits.
class Paths {
 public:
  /// Edges from nodes that nothing leads to are left out.
  explicit Paths(const FlowGraph& graph);

  /// Those of two edges, and the single edges that are in none.
  [[nodiscard]] std::vector<NodePath> edge_pairs() const;
  /// The simple paths that are part of no other.
  [[nodiscard]] std::vector<NodePath> prime() const;
  /// From an initial node to a final one. None has a node more than `visits` times.
  [[nodiscard]] std::vector<NodePath> complete(unsigned visits) const;
  [[nodiscard]] bool has_cycle() const;

  using NodeTest = std::function<bool(NodeIndex)>;
  /// The simple paths of at least one edge from `start` to a node that `is_end`, through nodes that
  /// `may_pass`.
  [[nodiscard]] std::vector<NodePath> simple_from(NodeIndex start, const NodeTest& may_pass,
                                                  const NodeTest& is_end) const;
  /// For each node, a shortest such path to it, which is empty if there is none.
  [[nodiscard]] std::vector<NodePath> shortest_from(NodeIndex start, const NodeTest& may_pass) const;

 private:
  using Digraph = boost::adjacency_list<boost::setS, boost::vecS, boost::bidirectionalS>;

  /// Calls `visit` on `start` alone and on each longer path, for as long as it says to go on.
  void walk(NodeIndex start,
            const std::function<bool(const NodePath&, std::span<const unsigned> visits)>& visit) const;

  const FlowGraph& graph_;
  Digraph digraph_;
  mutable std::size_t steps_ = 0;
};

}  // namespace logicov::logic
