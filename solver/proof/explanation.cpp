#include "solver/proof/explanation.h"

#include <algorithm>

#include "logic/rows.h"

namespace logicov::solver {
namespace {

/// Each clause of a conflict takes up to two more questions to the solver.
constexpr std::size_t kMaxValuesAsked = 5;

/// The value that the major clause has in all rows that are missing, if there is one.
std::optional<bool> missing_value(const Unit& unit, const Requirement& requirement,
                                  const Refutation& refutation) {
  if (refutation.missing.size() != 1 || requirement.ways.size() != 1 || !major_probe(unit, requirement))
    return std::nullopt;
  const auto is_missing = [&](bool value) {
    Row row(unit.letters_of(requirement.probe), kNoValue);
    row[requirement.major.value_or(0)] = letter_of(value);
    return logic::contains(*refutation.missing.front(), row);
  };
  return is_missing(true) == is_missing(false) ? std::nullopt : std::optional(is_missing(true));
}

}  // namespace

bool ProofExplainer::refutes(Term goal, std::vector<Term> conditions) const {
  conditions.push_back(goal);
  return goal == Term::no || solver.check(conditions, effort) == Satisfiable::no;
}

/// A stronger claim is easier to follow, so each one is tried that no test contradicts. It must hold under
/// the proof's own premises.
ProofExplainer::Claim ProofExplainer::simplest_claim(const Requirement& requirement,
                                                     const Refutation& refutation) const {
  if (requirement.ways.empty()) return {{ReasonKind::ruled_out_by_formula}};
  const Probe& probe = unit.probes[requirement.probe];
  if (probe.kind == ProbeKind::watch) return {{ReasonKind::goal_impossible}, refutation.goal};
  if (unit.letters_of(requirement.probe) == 0) return {{ReasonKind::never_reached}, refutation.goal};

  const auto is_never_passed = [&](ProbeId place) {
    return progress.rows_of(place).empty() &&
           refutes(terms.both(facts, goals.reaches(place)), refutation.premises);
  };
  // A run may start a predicate and not finish it, so its first clause tells whether it is reached.
  const Predicate& predicate = unit.predicates[probe.predicate];
  const ProbeId first = predicate.clauses.front().probe;
  if (is_never_passed(first) && (probe.kind == ProbeKind::clause || is_never_passed(requirement.probe)))
    return {{ReasonKind::never_reached}, terms.both(facts, goals.reaches(first))};

  const std::optional<ProbeId> major = major_probe(unit, requirement);
  const std::optional<bool> value = missing_value(unit, requirement, refutation);
  // Where a skipped clause counts with the value that it would have had, its real evaluations explain less.
  if (major && (predicate.reading == Reading::evaluated || *major == first)) {
    if (*major != first && is_never_passed(*major))
      return {{ReasonKind::clause_never_evaluated}, terms.both(facts, goals.reaches(*major))};
    const Row row{letter_of(value == true)};
    if (value && std::ranges::count(progress.rows_of(*major), row) == 0) {
      const Term goal = terms.both(facts, goals.reports(*major, row));
      if (probe.kind == ProbeKind::clause || refutes(goal, refutation.premises))
        return {{.kind = ReasonKind::clause_never_has_value, .value = *value}, goal};
    }
  }
  if (requirement.ways.front().sets.size() == 1) return {{ReasonKind::goal_impossible}, refutation.goal};
  if (value) return {{.kind = ReasonKind::row_impossible, .value = *value}, refutation.goal};
  return {{ReasonKind::pair_impossible}};
}

/// With no clause tied to its expression, only the flow of control is left to demand a value.
std::optional<bool> ProofExplainer::value_needed_for(Term goal, ProbeId clause) const {
  std::vector<Term> untied;
  for (const auto& [probe, premise] : premises.clauses) untied.push_back(terms.negate(premise));
  for (const bool needed : {true, false}) {
    Term never_has_it = goal;
    for (const Term value : premises.free_values.at(clause))
      never_has_it = terms.both(never_has_it, terms.is(value, !needed));
    if (refutes(never_has_it, untied)) return needed;
  }
  return std::nullopt;
}

void ProofExplainer::explain(const Requirement& requirement, const Refutation& refutation,
                             Verdict& verdict) const {
  const Claim claim = simplest_claim(requirement, refutation);
  verdict.reason = claim.reason;
  for (const auto& [probe, premise] : premises.clauses) {
    if (std::ranges::count(refutation.premises, premise) != 0) verdict.conflict.push_back({probe});
  }
  const std::optional<ProbeId> major = major_probe(unit, requirement);
  const bool has_value = claim.reason.kind == ReasonKind::clause_never_has_value ||
                         claim.reason.kind == ReasonKind::row_impossible;
  for (ConflictingClause& clause : verdict.conflict) {
    if (has_value && clause.probe == major) {
      clause.needed = claim.reason.value;
    } else if (claim.goal != Term::no && verdict.conflict.size() <= kMaxValuesAsked) {
      clause.needed = value_needed_for(claim.goal, clause.probe);
    }
  }
  // A clause that folds to a constant has no premise, yet it is what the proof is about.
  if (verdict.conflict.empty() && major && refutation.is_reached &&
      claim.reason.kind != ReasonKind::clause_never_evaluated &&
      claim.reason.kind != ReasonKind::never_reached)
    verdict.conflict.push_back({*major, has_value ? std::optional(claim.reason.value) : std::nullopt});
}

}  // namespace logicov::solver
