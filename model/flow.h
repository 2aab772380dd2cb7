// A function's flow graph, the points in it that report to a run's watches, and those watches.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/id.h"
#include "model/location.h"

namespace logicov::inline model {

enum class PointId : std::uint32_t {};
enum class VariableId : std::uint32_t {};
using NodeIndex = std::uint32_t;
using NodePath = std::vector<NodeIndex>;

struct FlowPoint {
  /// A `landmark` is a label, or the end of a function that returns nothing: gcov counts their lines too.
  enum class Kind { node, statement, call, round, definition, use, landmark };

  Kind kind = Kind::node;
  FunctionId function{};
  NodeIndex node = 0;
  Location location;
  std::string text;  ///< Of a definition or a use, that of its statement.
  VariableId variable{};
  bool is_conditional = false;  ///< A run of its node may skip it.
  /// Set for a use on the edge to this node. It stands last in its own node. Only an edge list has such uses.
  std::optional<NodeIndex> edge_to;
};

/// A scalar that has definitions and uses: a local, a parameter, a global, or a field by one access path.
struct FlowVariable {
  std::string name;
  bool is_global = false;
  bool is_fixed = true;  ///< Its name means one object throughout a call.
};

struct FlowGraph {
  struct Node {
    enum class Kind { entry, block, decision, handler, exit };

    Kind kind = Kind::block;
    std::string name;
    PointId point{};
    std::vector<PointId> points;  ///< The others in it, in the order of their evaluation.
    bool is_initial = false;      ///< The entry, or the start of a handler.
    bool is_final = false;
  };
  struct Edge {
    NodeIndex from = 0;
    NodeIndex to = 0;
    std::string label;  ///< Of an edge from a decision.
  };
  struct Loop {
    PointId start{};
    PointId round{};
    NodeIndex first = 0;  ///< Its nodes are a range.
    NodeIndex end = 0;
    bool may_skip = false;  ///< It tests before its first round.
  };

  std::vector<Node> nodes;
  std::vector<Edge> edges;
  std::vector<Loop> loops;
  /// A run may take a way that is no edge, such as a `goto` in a statement expression.
  bool has_hidden_edges = false;
};

/// A sequence of points that one call of a function must pass. It reports its probe at the last one.
struct Watch {
  struct Step {
    std::vector<PointId> points;  ///< Any one of them.
    std::vector<PointId> after;   ///< If there are any, one of these nodes must be the last one passed.
    bool is_next = false;         ///< No node may come between the step before and this one.
    std::vector<PointId> barred;  ///< Nor may any of these.
    /// The point is a use, and must read what this definition wrote.
    std::optional<PointId> carries;

    friend auto operator<=>(const Step&, const Step&) = default;
  };

  ProbeId probe{};
  std::vector<Step> steps;
  std::string obstacle;  ///< If there are no steps, why not.
  NodePath path;         ///< A path of the graph that would do, if one says more than the steps' points.
  std::string id;        ///< Of its requirement.
};

}  // namespace logicov::inline model
