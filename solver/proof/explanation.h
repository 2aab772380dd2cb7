// Words a proof of infeasibility in the terms of the source.
#pragma once

#include "model/report.h"

namespace logicov::solver {

struct Refutation {
  bool is_reached = true;
  /// The sets of which no row can occur. Where there is none, rows occur but make no pair.
  std::vector<const RowSet*> missing;
};

/// What the reason of a proof ends with if it assumes these absent. Empty if there are none.
std::string absence_clause(const std::set<Undefined>& behaviours, std::string_view where);

/// Sets the reason of `verdict`, and completes its conflict.
void explain(const Unit& unit, const Requirement& requirement, const Refutation& refutation,
             Verdict& verdict);

}  // namespace logicov::solver
