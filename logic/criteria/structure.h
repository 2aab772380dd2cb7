// Criteria that only ask for a probe to be passed.
#pragma once

#include <vector>

#include "model/requirement.h"
#include "model/unit.h"

namespace logicov::logic {

std::vector<Requirement> function_entries(Unit& unit);
std::vector<Requirement> switch_cases(Unit& unit);

}  // namespace logicov::logic
