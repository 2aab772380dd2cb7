// Whether rows meet a requirement. This is the one definition that the solver, the reports and the
// tables share.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "model/requirement.h"

namespace logicov::logic {

/// Whether `row` can stand for `set`, which is one of the requirement's.
bool fits(const Requirement& requirement, const RowSet& set, const Row& row);

/// Whether two rows that fit the first and the second set of `way` make a pair.
bool pairs(const Requirement& requirement, const Way& way, const Row& first, const Row& second);

/// Rows that meet a requirement, as indices: one for each set of a way.
using Witness = std::vector<std::size_t>;

/// The first `limit` witnesses among `rows`.
std::vector<Witness> witnesses(const Requirement& requirement, std::span<const Row> rows, std::size_t limit);

inline bool is_met(const Requirement& requirement, std::span<const Row> rows) {
  return !witnesses(requirement, rows, 1).empty();
}

}  // namespace logicov::logic
