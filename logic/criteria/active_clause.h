// Criteria that ask, for each major clause, for two rows in which it determines the predicate.
#pragma once

#include <vector>

#include "model/predicate.h"
#include "model/requirement.h"

namespace logicov::logic {

std::vector<Requirement> general_active_clause(const Predicate& predicate);
std::vector<Requirement> correlated_active_clause(const Predicate& predicate);

/// On the evaluated reading this is unique-cause MC/DC: two rows have completions that differ only
/// in the major clause exactly when they agree on every other clause that both of them evaluate.
std::vector<Requirement> restricted_active_clause(const Predicate& predicate);

}  // namespace logicov::logic
