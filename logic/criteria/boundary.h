#pragma once

#include "model/predicate.h"
#include "model/requirement.h"

namespace logicov::logic {

/// Each comparison is just below, at and just above its limit, while it determines the predicate.
std::vector<Requirement> boundary_values(const Predicate& predicate);

}  // namespace logicov::logic
