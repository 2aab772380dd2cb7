#include "logic/criteria/active_clause.h"

#include <fmt/format.h>

#include "logic/diagrams.h"

namespace logicov::logic {
namespace {

enum class Tie { none, predicate_differs, same_minors };

std::vector<Requirement> active_clause(const Predicate& predicate, Tie tie, std::string_view goal) {
  Diagrams diagrams;
  const Diagram whole = diagrams.of(predicate.formula);
  std::vector<Requirement> requirements;
  for (ClauseIndex major = 0; major < predicate.clauses.size(); ++major) {
    const Diagram active = diagrams.determination(whole, major);
    const Diagram when_true = diagrams.both(active, diagrams.literal(major, true));
    const Diagram when_false = diagrams.both(active, diagrams.literal(major, false));

    std::vector<Way> ways;
    const auto add = [&](Diagram first, Diagram second) {
      if (first == Diagram::never || second == Diagram::never) return;
      ways.push_back({{diagrams.rows(first), diagrams.rows(second)}, tie == Tie::same_minors});
    };
    if (tie == Tie::predicate_differs) {
      for (const bool value : {true, false}) {
        add(diagrams.both(when_true, diagrams.is(whole, value)),
            diagrams.both(when_false, diagrams.is(whole, !value)));
      }
    } else {
      add(when_true, when_false);
    }
    requirements.push_back({.label = std::to_string(major + 1),
                            .goal = fmt::format("`{}` {}", predicate.clauses[major].text, goal),
                            .location = predicate.clauses[major].location,
                            .probe = predicate.probe,
                            .major = major,
                            .ways = std::move(ways)});
  }
  return requirements;
}

}  // namespace

std::vector<Requirement> general_active_clause(const Predicate& predicate) {
  return active_clause(predicate, Tie::none, "is true and false while it determines the result");
}

std::vector<Requirement> correlated_active_clause(const Predicate& predicate) {
  return active_clause(predicate, Tie::predicate_differs, "determines a true and a false result");
}

std::vector<Requirement> restricted_active_clause(const Predicate& predicate) {
  return active_clause(predicate, Tie::same_minors, "alone flips the result");
}

}  // namespace logicov::logic
