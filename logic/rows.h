// The value of a predicate in a row, and the rows of its truth table.
#pragma once

#include <optional>
#include <vector>

#include "model/formula.h"
#include "model/row.h"

namespace logicov::logic {

/// The value of `formula`, or none where it depends on a clause that has no value.
std::optional<bool> evaluate(const Formula& formula, const Row& row);

/// Whether some completion of `row` is in `set`.
bool contains(const RowSet& set, const Row& row);

/// All 2^n complete rows in the textbook's order, from all true down to all false.
std::vector<Row> all_rows(std::size_t clauses);

/// The rows that evaluating `formula` from left to right can give, each clause false before it is true.
/// Nothing if there are more than `limit`. Each clause must occur once.
std::optional<std::vector<Row>> evaluations(const Formula& formula, std::size_t clauses, std::size_t limit);

}  // namespace logicov::logic
