#pragma once

#include <vector>

#include "model/formula.h"

namespace logicov::logic {

/// For each of the `clauses` clauses, a short formula for when it determines `formula`. It is a constant
/// if the clause always or never does.
std::vector<Formula> determination_conditions(const Formula& formula, std::size_t clauses);

}  // namespace logicov::logic
