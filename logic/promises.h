// Turns the promises of contracts into work for the search and the prover.
#pragma once

#include "logic/criterion.h"

namespace logicov::logic {

/// For each promise, a requirement that only a call which breaks it would meet. If that is infeasible, the
/// promise holds. `settle_promises` takes them out again. The unit gets their probes.
std::vector<Requirement> broken_promises(Unit& unit, const Derivation& derivation);

}  // namespace logicov::logic
