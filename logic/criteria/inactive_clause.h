// Criteria that ask for rows in which the clause under test cannot change the predicate's result.
#pragma once

#include <vector>

#include "model/predicate.h"
#include "model/requirement.h"

namespace logicov::logic {

/// Four rows for each clause: it is true and false, under a true and under a false result.
std::vector<Requirement> general_inactive_clause(const Predicate& predicate);

/// Two pairs for each clause: flipping it alone keeps a true result, and keeps a false one.
std::vector<Requirement> restricted_inactive_clause(const Predicate& predicate);

}  // namespace logicov::logic
