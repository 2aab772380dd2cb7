#include "logic/criteria/simple.h"

#include <fmt/format.h>

#include <algorithm>

#include "logic/diagrams.h"
#include "logic/rows.h"
#include "model/error.h"

namespace logicov::logic {
namespace {

/// `letter` is the position that the clause has in the rows of `probe`.
Requirement clause_has_value(const Predicate& predicate, ClauseIndex clause, bool value, ProbeId probe,
                             ClauseIndex letter) {
  Diagrams diagrams;
  return {.label = fmt::format("{}{}", clause + 1, letter_of(value)),
          .goal = fmt::format("`{}` is {}", predicate.clauses[clause].text, value),
          .location = predicate.clauses[clause].location,
          .probe = probe,
          .major = letter,
          .ways = {{.sets = {diagrams.rows(diagrams.literal(letter, value))}}}};
}

}  // namespace

std::vector<Requirement> predicate_values(const Predicate& predicate) {
  Diagrams diagrams;
  const Diagram whole = diagrams.of(predicate.formula);
  std::vector<Requirement> requirements;
  for (const bool value : {true, false}) {
    requirements.push_back({.label = {letter_of(value)},
                            .goal = fmt::format("`{}` is {}", predicate.text, value),
                            .location = predicate.location,
                            .probe = predicate.probe,
                            .ways = {{.sets = {diagrams.rows(diagrams.is(whole, value))}}}});
  }
  return requirements;
}

std::vector<Requirement> clause_values(const Predicate& predicate) {
  std::vector<Requirement> requirements;
  for (ClauseIndex clause = 0; clause < predicate.clauses.size(); ++clause) {
    for (const bool value : {true, false}) {
      requirements.push_back(clause_has_value(predicate, clause, value, predicate.probe, clause));
    }
  }
  return requirements;
}

std::vector<Requirement> predicate_and_clause_values(const Predicate& predicate) {
  std::vector<Requirement> requirements = predicate_values(predicate);
  std::ranges::move(clause_values(predicate), std::back_inserter(requirements));
  return requirements;
}

std::vector<Requirement> clause_outcomes(const Predicate& predicate) {
  std::vector<Requirement> requirements;
  for (ClauseIndex clause = 0; clause < predicate.clauses.size(); ++clause) {
    for (const bool value : {true, false}) {
      requirements.push_back(clause_has_value(predicate, clause, value, predicate.clauses[clause].probe, 0));
    }
  }
  return requirements;
}

std::vector<Requirement> combinations(const Predicate& predicate) {
  if (predicate.clauses.size() > kMaxCombinedClauses) {
    throw InputError(
        fmt::format("coc needs 2^{0} tests for a predicate of {0} clauses; the limit is {1} clauses",
                    predicate.clauses.size(), kMaxCombinedClauses));
  }
  Diagrams diagrams;
  std::vector<Requirement> requirements;
  for (const Row& row : all_rows(predicate.clauses.size())) {
    requirements.push_back({.label = row,
                            .goal = fmt::format("the clauses are {}", row),
                            .location = predicate.location,
                            .probe = predicate.probe,
                            .ways = {{.sets = {diagrams.rows(diagrams.cube(row))}}}});
  }
  return requirements;
}

}  // namespace logicov::logic
