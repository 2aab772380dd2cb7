// A monitor as the table of numbers that `runtime.c` reads. Points are counted from the function's first.
//
//   table:   points, the function's first point in the unit, and for each point where its entry starts
//   entry:   1 for a node or 2 for a definition, the number of its branches, and where each starts
//   branch:  its index, its parent's plus one, is_next, the definition that it carries plus one (counted in
//   the
//            unit), and then three lists that each start with their length: after, barred, and slots to
//            report
#pragma once

#include <functional>

#include "logic/graph/monitor.h"

namespace logicov::measure {

std::vector<std::uint32_t> table_of(const Unit& unit, FunctionId function, const logic::Monitor& monitor,
                                    const std::function<std::uint32_t(ProbeId)>& slot_for);

}  // namespace logicov::measure
