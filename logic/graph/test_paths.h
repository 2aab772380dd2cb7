// Paths from an initial node to a final one that meet a criterion in the graph alone, whatever the data.
#pragma once

#include "logic/graph/tour.h"
#include "model/graph_answer.h"

namespace logicov::logic {

/// Few and short ones. None can be left out.
GraphAnswer test_paths_for(const Unit& unit, FunctionId function, const std::vector<Tour>& tours);

/// For each test, the indices of the tours that it meets.
std::vector<std::vector<std::size_t>> tours_met(const Unit& unit, FunctionId function,
                                                const std::vector<Tour>& tours,
                                                const std::vector<NodePath>& tests);

/// Whether it follows edges from an initial node to a final one.
bool is_test_path(const FlowGraph& graph, const NodePath& path);

}  // namespace logicov::logic
