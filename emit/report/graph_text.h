// What `graph` prints.
#pragma once

#include "model/graph_answer.h"
#include "model/unit.h"

namespace logicov::emit {

std::string graph_text(const Unit& unit, FunctionId function, const GraphAnswer& answer);
std::string graph_json(const Unit& unit, FunctionId function, const GraphAnswer& answer);
/// In Graphviz's language. Initial nodes get an arrow, and final ones a second outline.
std::string graph_dot(const Unit& unit, FunctionId function);

/// The source of a node, one statement to a line. Empty in a graph that has no source.
std::vector<std::string> lines_of(const Unit& unit, const FlowGraph::Node& node);

}  // namespace logicov::emit
