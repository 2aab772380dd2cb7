#include "logic/criteria/inactive_clause.h"

#include <fmt/format.h>

#include "logic/criteria/ways.h"

namespace logicov::logic {
namespace {

/// The values of the minor clauses under which `whole` is `result`, whatever `major` is.
Diagram inactive(Diagrams& diagrams, Diagram whole, ClauseIndex major, bool result) {
  const Diagram wanted = diagrams.is(whole, result);
  const Diagram if_true = diagrams.restrict(wanted, major, true);
  return diagrams.both(if_true, diagrams.restrict(wanted, major, false));
}

}  // namespace

std::vector<Requirement> general_inactive_clause(const Predicate& predicate) {
  Diagrams diagrams;
  const Diagram whole = diagrams.of(predicate.formula);
  std::vector<Requirement> requirements;
  for (ClauseIndex major = 0; major < predicate.clauses.size(); ++major) {
    for (const bool result : {true, false}) {
      const Diagram minors = inactive(diagrams, whole, major, result);
      for (const bool value : {true, false}) {
        requirements.push_back(
            {.label = fmt::format("{}{}.{}", major + 1, letter_of(value), letter_of(result)),
             .goal = fmt::format("`{}` is {} and does not determine a {} result",
                                 predicate.clauses[major].text, value, result),
             .location = predicate.clauses[major].location,
             .probe = predicate.probe,
             .major = major,
             .ways = any_row(diagrams, diagrams.both(minors, diagrams.literal(major, value)))});
      }
    }
  }
  return requirements;
}

std::vector<Requirement> restricted_inactive_clause(const Predicate& predicate) {
  Diagrams diagrams;
  const Diagram whole = diagrams.of(predicate.formula);
  std::vector<Requirement> requirements;
  for (ClauseIndex major = 0; major < predicate.clauses.size(); ++major) {
    for (const bool result : {true, false}) {
      requirements.push_back({.label = fmt::format("{}.{}", major + 1, letter_of(result)),
                              .goal = fmt::format("`{}` alone flips and the result stays {}",
                                                  predicate.clauses[major].text, result),
                              .location = predicate.clauses[major].location,
                              .probe = predicate.probe,
                              .major = major,
                              .ways = flipping(diagrams, major, inactive(diagrams, whole, major, result))});
    }
  }
  return requirements;
}

}  // namespace logicov::logic
