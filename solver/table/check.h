#pragma once

#include <span>
#include <string>

#include "logic/table/inputs.h"
#include "model/truth_table.h"

namespace logicov::solver {

/// Scores the rows that a user typed against every criterion of predicates. Throws `InputError` for a
/// row that is malformed or that no allowed values give.
TruthTable::Check check_suite(const logic::Question& question, std::span<const logic::GroupRows> rows,
                              std::span<const std::string> typed);

}  // namespace logicov::solver
