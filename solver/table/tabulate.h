// Answers a question about an expression: its table, requirements and smallest suite.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "logic/criterion.h"
#include "logic/table/inputs.h"
#include "model/truth_table.h"

namespace logicov::solver {

/// A predicate of more clauses shows only the rows that matter, unless all are asked for.
inline constexpr std::size_t kMaxClausesShownInFull = 6;
inline constexpr std::size_t kMaxClausesForAllRows = 12;
/// The candidates listed for each requirement of a table that has all rows, unless a limit is given.
inline constexpr std::size_t kListedCandidates = 10;

/// What the typed clauses of a question can be. It is empty if there are none.
struct Domain {
  std::vector<TypedName> variables;
  std::vector<logic::GroupRows> rows;  ///< For each group.
  /// Values of a group's variables that give one of its rows.
  std::function<std::vector<Assignment>(std::size_t group, const Row& row)> values;
};

struct TableOptions {
  bool all_rows = false;
  std::optional<std::size_t> listing_limit;
  std::vector<std::string> suite_to_check;
};

/// Throws `InputError` past a limit, for a criterion that needs source, or if no row is left.
TruthTable tabulate(const logic::Question& question, const Domain& domain, const logic::Criterion& criterion,
                    const TableOptions& options);

}  // namespace logicov::solver
