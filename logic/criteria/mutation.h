#pragma once

#include "model/requirement.h"
#include "model/unit.h"

namespace logicov::logic {

/// These add a probe for each mutant.
std::vector<Requirement> infections(Unit& unit);
std::vector<Requirement> kills(Unit& unit);

}  // namespace logicov::logic
