#pragma once

#include <span>
#include <string>

#include "logic/table/inputs.h"
#include "model/truth_table.h"

namespace logicov {

/// Scores the rows that a user typed against every criterion of predicates. Throws `InputError` for a
/// row that is malformed or that no allowed values give.
TruthTable::Check check_suite(const Question& question, std::span<const GroupRows> rows,
                              std::span<const std::string> typed);

}  // namespace logicov
