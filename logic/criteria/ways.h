// The ways of a requirement, from diagrams. Where a set is empty there is no way.
#pragma once

#include <vector>

#include "logic/diagrams.h"
#include "model/requirement.h"

namespace logicov::logic {

inline std::vector<Way> any_row(const Diagrams& diagrams, Diagram rows) {
  if (rows == Diagram::never) return {};
  return {{.sets = {diagrams.rows(rows)}}};
}

/// Two rows that differ only in `major`. `minors` says what the other clauses may be.
inline std::vector<Way> flipping(Diagrams& diagrams, ClauseIndex major, Diagram minors) {
  if (minors == Diagram::never) return {};
  const auto side = [&](bool value) {
    return diagrams.rows(diagrams.both(minors, diagrams.literal(major, value)));
  };
  return {{.sets = {side(true), side(false)}, .same_minors = true}};
}

}  // namespace logicov::logic
