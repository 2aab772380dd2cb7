// The criteria of data flow.
#pragma once

#include "logic/graph/tour.h"

namespace logicov::logic {

std::vector<Tour> each_definition(const Unit& unit, FunctionId function, const GraphOptions& options);
/// Besides a function's own pairs, it has those of a global's definition anywhere with a use in it.
std::vector<Tour> each_pair(const Unit& unit, FunctionId function, const GraphOptions& options);
std::vector<Tour> each_du_path(const Unit& unit, FunctionId function, const GraphOptions& options);

}  // namespace logicov::logic
