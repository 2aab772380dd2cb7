#pragma once

#include <map>

#include "solver/table/group_terms.h"

namespace logicov::solver {

inline constexpr std::size_t kMaxGroupRows = 4096;

/// Each row that some values give, with such values. All other rows are proved impossible.
/// Throws `InputError` past `kMaxGroupRows` rows, or if the solver cannot decide one within its limit.
std::map<Row, InputValues> possible_rows(GroupTerms& group);

}  // namespace logicov::solver
