// The criteria of control flow.
#pragma once

#include "logic/graph/tour.h"

namespace logicov::logic {

std::vector<Tour> each_call(const Unit& unit, FunctionId function, const GraphOptions& options);
std::vector<Tour> each_line(const Unit& unit, FunctionId function, const GraphOptions& options);
std::vector<Tour> each_counted_line(const Unit& unit, FunctionId function, const GraphOptions& options);
std::vector<Tour> each_statement(const Unit& unit, FunctionId function, const GraphOptions& options);
std::vector<Tour> each_node(const Unit& unit, FunctionId function, const GraphOptions& options);
std::vector<Tour> each_edge(const Unit& unit, FunctionId function, const GraphOptions& options);
std::vector<Tour> each_edge_pair(const Unit& unit, FunctionId function, const GraphOptions& options);
std::vector<Tour> each_prime_path(const Unit& unit, FunctionId function, const GraphOptions& options);
std::vector<Tour> each_complete_path(const Unit& unit, FunctionId function, const GraphOptions& options);
std::vector<Tour> loop_rounds(const Unit& unit, FunctionId function, const GraphOptions& options);

}  // namespace logicov::logic
