#include "logic/criteria/masking.h"

#include <fmt/format.h>

#include "logic/criteria/ways.h"

namespace logicov::logic {

// Each condition occurs once, so the skipped ones are free to take values that mask nothing. A
// condition is therefore unmasked in a row exactly when it determines some completion of that row.
std::vector<Requirement> unmasked_values(const Predicate& predicate) {
  Diagrams diagrams;
  const Diagram whole = diagrams.of(predicate.formula);
  std::vector<Requirement> requirements;
  for (ClauseIndex major = 0; major < predicate.clauses.size(); ++major) {
    const Diagram active = diagrams.determination(whole, major);
    for (const bool value : {true, false}) {
      requirements.push_back(
          {.label = fmt::format("{}{}", major + 1, letter_of(value)),
           .goal = fmt::format("`{}` is {} and not masked", predicate.clauses[major].text, value),
           .location = predicate.clauses[major].location,
           .probe = predicate.probe,
           .major = major,
           .ways = any_row(diagrams, diagrams.both(active, diagrams.literal(major, value)))});
    }
  }
  return requirements;
}

}  // namespace logicov::logic
