#include "logic/determination.h"

#include <algorithm>
#include <tuple>

#include "logic/implicants.h"

namespace logicov::logic {
namespace {

/// A longer normal form hardly ever factors into something that a person would read.
constexpr std::size_t kMaxFactoredImplicants = 64;

bool is_constant(const Formula& formula) {
  return formula.connective == Connective::constant;
}

std::size_t literals(const Formula& formula, std::optional<ClauseIndex> only = std::nullopt) {
  std::size_t count =
      formula.connective == Connective::clause && only.value_or(formula.clause) == formula.clause;
  for (const Formula& operand : formula.operands) count += literals(operand, only);
  return count;
}

/// Negates a formula whose negations all stand on clauses, and keeps them there.
Formula negated(Formula formula) {
  switch (formula.connective) {
    case Connective::constant: return Formula::constant(!formula.value);
    case Connective::clause: return Formula::negation(std::move(formula));
    case Connective::negation: return std::move(formula.operands[0]);
    case Connective::exclusive_or: formula.connective = Connective::equivalence; return formula;
    case Connective::equivalence: formula.connective = Connective::exclusive_or; return formula;
    case Connective::conjunction: formula.connective = Connective::disjunction; break;
    case Connective::disjunction: formula.connective = Connective::conjunction; break;
  }
  for (Formula& operand : formula.operands) operand = negated(std::move(operand));
  return formula;
}

/// A binary formula with constants folded away.
Formula joined(Connective connective, Formula left, Formula right) {
  const bool is_parity = connective == Connective::exclusive_or || connective == Connective::equivalence;
  if (is_constant(left)) std::swap(left, right);
  if (!is_constant(right)) return Formula::binary(connective, std::move(left), std::move(right), !is_parity);
  const bool neutral = connective == Connective::conjunction || connective == Connective::equivalence;
  if (right.value == neutral) return left;
  return is_parity ? negated(std::move(left)) : std::move(right);
}

/// `formula` with negations moved to the clauses, and with `fixed`, if any, replaced by `value`.
Formula tidied(const Formula& formula, std::optional<ClauseIndex> fixed = std::nullopt, bool value = false) {
  if (formula.connective == Connective::clause && formula.clause == fixed) return Formula::constant(value);
  if (formula.operands.empty()) return formula;
  Formula left = tidied(formula.operands[0], fixed, value);
  if (formula.connective == Connective::negation) return negated(std::move(left));
  return joined(formula.connective, std::move(left), tidied(formula.operands[1], fixed, value));
}

/// The condition read off the tree: no operand beside the path to the clause may mask it.
Formula by_structure(const Formula& formula, ClauseIndex clause) {
  if (formula.operands.empty()) return Formula::constant(literals(formula, clause) != 0);
  if (formula.connective == Connective::negation) return by_structure(formula.operands[0], clause);
  const bool on_right = literals(formula.operands[1], clause) != 0;
  if (on_right && literals(formula.operands[0], clause) != 0) {
    return joined(Connective::exclusive_or, tidied(formula, clause, true), tidied(formula, clause, false));
  }
  Formula inner = by_structure(formula.operands[on_right ? 1 : 0], clause);
  if (formula.connective != Connective::conjunction && formula.connective != Connective::disjunction)
    return inner;
  Formula beside = tidied(formula.operands[on_right ? 0 : 1]);
  if (formula.connective == Connective::disjunction) beside = negated(std::move(beside));
  if (on_right) std::swap(inner, beside);
  return joined(Connective::conjunction, std::move(inner), std::move(beside));
}

/// A sum of `implicants`, with the commonest literal factored out again and again.
Formula factored(const std::vector<Implicant>& implicants) {
  std::size_t most = 0;
  ClauseIndex best = 0;
  char best_letter = kTrue;
  for (ClauseIndex clause = 0; !implicants.empty() && clause < implicants[0].size(); ++clause) {
    for (const char letter : {kTrue, kFalse}) {
      const std::size_t count =
          std::ranges::count_if(implicants, [&](const Implicant& each) { return each[clause] == letter; });
      if (count > most) std::tie(most, best, best_letter) = std::tuple(count, clause, letter);
    }
  }
  if (most == 0) return Formula::constant(!implicants.empty());

  std::vector<Implicant> with;
  std::vector<Implicant> others;
  for (const Implicant& implicant : implicants)
    (implicant[best] == best_letter ? with : others).push_back(implicant);
  for (Implicant& implicant : with) implicant[best] = kNoValue;
  Formula literal = best_letter == kTrue ? Formula::leaf(best) : Formula::negation(Formula::leaf(best));
  return joined(Connective::disjunction, joined(Connective::conjunction, std::move(literal), factored(with)),
                factored(others));
}

}  // namespace

std::vector<Formula> determination_conditions(const Formula& formula, std::size_t clauses) {
  Diagrams diagrams;
  const Diagram whole = diagrams.of(formula);
  // Where no clause repeats, the tree's own condition names each relevant clause once, which is least.
  const bool has_repeats = literals(formula) > clauses;
  std::vector<Formula> conditions;
  for (ClauseIndex clause = 0; clause < clauses; ++clause) {
    Formula& best = conditions.emplace_back(by_structure(formula, clause));
    if (!has_repeats) continue;
    const Diagram active = diagrams.determination(whole, clause);
    for (const bool value : {true, false}) {
      const auto sum = minimal_dnf(diagrams, diagrams.is(active, value), clauses, kMaxFactoredImplicants);
      if (!sum) continue;
      Formula rival = value ? factored(*sum) : negated(factored(*sum));
      if (literals(rival) < literals(best)) best = std::move(rival);
    }
  }
  return conditions;
}

}  // namespace logicov::logic
