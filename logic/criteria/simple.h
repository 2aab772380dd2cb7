// Criteria whose requirements each take one row.
#pragma once

#include <vector>

#include "model/predicate.h"
#include "model/requirement.h"

namespace logicov::logic {

/// The most clauses for which `combinations` lists its 2^n requirements.
inline constexpr std::size_t kMaxCombinedClauses = 12;

std::vector<Requirement> predicate_values(const Predicate& predicate);
std::vector<Requirement> clause_values(const Predicate& predicate);
std::vector<Requirement> predicate_and_clause_values(const Predicate& predicate);
/// Like `clause_values`, but on each clause's own probe, so that only real evaluations count.
std::vector<Requirement> clause_outcomes(const Predicate& predicate);
std::vector<Requirement> combinations(const Predicate& predicate);

}  // namespace logicov::logic
