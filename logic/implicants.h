// Minimal disjunctive normal forms.
#pragma once

#include <optional>
#include <vector>

#include "logic/diagrams.h"

namespace logicov::logic {

/// A conjunction of literals, with a dash for each clause that it leaves out.
using Implicant = Row;

/// A DNF of `function` that is minimal in Ammann and Offutt's sense: each implicant is prime and none
/// is redundant. Those with earlier clauses come first. There is none if it would pass `limit` implicants.
std::optional<std::vector<Implicant>> minimal_dnf(Diagrams& diagrams, Diagram function, std::size_t clauses,
                                                  std::size_t limit);

}  // namespace logicov::logic
