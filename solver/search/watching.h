#pragma once

#include "model/unit.h"
#include "solver/symbolic/trace.h"

namespace logicov::solver {

/// When a run of `trace` meets `watch`, with no undefined behaviour before. What a use reads is not looked
/// at, so a run that meets the watch makes the term true, but not the other way round.
Term meets_watch(const Unit& unit, Terms& terms, const Trace& trace, const Watch& watch);

}  // namespace logicov::solver
