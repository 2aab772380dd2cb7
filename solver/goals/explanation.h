// Words a proof of infeasibility in the terms of the source.
#pragma once

#include "model/report.h"

namespace logicov {

struct Refutation {
  bool is_reached = true;
  /// The sets of which no row can occur. Where there is none, rows occur but make no pair.
  std::vector<const RowSet*> missing;
};

/// Sets the reason of `verdict`, and completes its conflict.
void explain(const Unit& unit, const Requirement& requirement, const Refutation& refutation,
             Verdict& verdict);

}  // namespace logicov
