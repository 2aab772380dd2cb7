// What a criterion asks of one function's flow graph.
#pragma once

#include <span>

#include "model/unit.h"

namespace logicov::logic {

/// How freely a test may tour a path that it cannot tour directly.
enum class Touring { direct, sidetrips, detours };

struct GraphOptions {
  Touring touring = Touring::direct;
  std::optional<unsigned> loop_bound;
  bool is_whole = false;  ///< Every node and edge counts, as in a textbook; not only blocks and branches.
};

struct Tour {
  std::string text;  ///< What its id is made from, with no line number in it.
  std::string goal;
  Location location;
  std::vector<Watch::Step> steps;
  std::vector<NodePath> paths;        ///< Each of these would do. There may be more.
  std::vector<Watch::Step> fallback;  ///< The relaxed steps, if they were asked for.
};

/// Throws `InputError` if the requirements are too many to list.
using GraphCriterion = std::vector<Tour> (*)(const Unit&, FunctionId, const GraphOptions&);

/// The steps that tour `path`, all of which avoid `barred`.
std::vector<Watch::Step> steps_along(const FlowGraph& graph, const NodePath& path, Touring touring,
                                     const std::vector<PointId>& barred = {});

/// "1 2 4"
std::string path_text(const FlowGraph& graph, const NodePath& path);

/// The texts of the nodes, for an id.
std::string path_key(const Unit& unit, const FlowGraph& graph, const NodePath& path);

}  // namespace logicov::logic
