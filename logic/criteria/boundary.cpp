#include "logic/criteria/boundary.h"

#include <fmt/format.h>

#include "logic/criteria/ways.h"

namespace logicov::logic {

std::vector<Requirement> boundary_values(const Predicate& predicate) {
  Diagrams diagrams;
  const Diagram whole = diagrams.of(predicate.formula);
  std::vector<Requirement> requirements;
  for (ClauseIndex index = predicate.written_clauses(); index < predicate.clauses.size(); ++index) {
    const Clause& side = predicate.clauses[index];
    const Diagram rows =
        diagrams.both(diagrams.determination(whole, *side.boundary_of), diagrams.literal(index, true));
    // Each comparison has three sides: below its limit, on the limit and above it.
    requirements.push_back(
        {.label = fmt::format("{}{}", *side.boundary_of + 1, "BLA"[requirements.size() % 3]),
         .goal = fmt::format("`{}` decides with {}", predicate.clauses[*side.boundary_of].text, side.text),
         .location = side.location,
         .probe = predicate.probe,
         .major = index,
         .ways = any_row(diagrams, rows)});
  }
  return requirements;
}

}  // namespace logicov::logic
