#include "logic/table/views.h"

#include <algorithm>

#include <fmt/format.h>

#include "logic/formula_text.h"
#include "logic/rows.h"
#include "model/error.h"

namespace logicov::logic {
namespace {

bool has_clause(const Formula& formula) {
  return formula.connective == Connective::clause || std::ranges::any_of(formula.operands, has_clause);
}

const Formula& under_negations(const Formula& formula) {
  const Formula* inner = &formula;
  while (inner->connective == Connective::negation) inner = inner->operands.data();
  return *inner;
}

/// The top of `formula`, as far as its operators do or do not short-circuit. What lies below is added
/// to `letters`.
Formula decision_of(const Formula& formula, bool short_circuits, std::vector<View::Letter>& letters) {
  if (formula.connective == Connective::constant) return formula;
  if (formula.connective == Connective::negation) {
    return Formula::negation(decision_of(formula.operands[0], short_circuits, letters));
  }
  if (formula.connective != Connective::clause && formula.short_circuits == short_circuits) {
    Formula left = decision_of(formula.operands[0], short_circuits, letters);
    return Formula::binary(formula.connective, std::move(left),
                           decision_of(formula.operands[1], short_circuits, letters), short_circuits);
  }
  if (!has_clause(formula)) return Formula::constant(evaluate(formula, {}).value());
  const auto index = static_cast<ClauseIndex>(letters.size());
  letters.push_back({formula, {index + 1, index + 1}});
  return Formula::leaf(index);
}

/// Sets the jumps of a short-circuit decision, and returns the letter that it starts with.
ClauseIndex thread(const Formula& formula, std::array<ClauseIndex, 2> exits,
                   std::vector<View::Letter>& letters) {
  if (formula.connective == Connective::constant) return exits[formula.value ? 1 : 0];
  if (formula.connective == Connective::negation)
    return thread(formula.operands[0], {exits[1], exits[0]}, letters);
  if (formula.connective == Connective::clause) {
    letters[formula.clause].next = exits;
    return formula.clause;
  }
  const ClauseIndex right = thread(formula.operands[1], exits, letters);
  exits[formula.connective == Connective::conjunction ? 1 : 0] = right;
  return thread(formula.operands[0], exits, letters);
}

}  // namespace

Views::Views(const Question& question, Reading reading) {
  if (reading == Reading::evaluated) {
    add_decision(question, question.predicate.formula, std::nullopt);
    return;
  }
  Predicate predicate{
      .reading = reading, .text = question.predicate.text, .formula = question.predicate.formula};
  View view;
  for (ClauseIndex clause = 0; clause < question.own_clauses; ++clause) {
    predicate.clauses.push_back(question.clauses[clause]);
    view.letters.push_back({Formula::leaf(clause), {clause + 1, clause + 1}});
  }
  predicate.probe = views_.add(std::move(view));
  predicates_.push_back(std::move(predicate));
}

void Views::add_decision(const Question& question, const Formula& formula,
                         std::optional<View::Within> within) {
  const bool short_circuits = under_negations(formula).short_circuits;
  View view{.within = within};
  Predicate decision{.text = text_of(formula, question.clauses),
                     .formula = decision_of(formula, short_circuits, view.letters)};
  const auto count = static_cast<ClauseIndex>(view.letters.size());
  if (count > kMaxClauses) {
    throw InputError(
        fmt::format("with its repeats, the expression has more than {} conditions", kMaxClauses));
  }
  if (short_circuits) view.first = thread(decision.formula, {count, count}, view.letters);

  const ProbeId probe = decision.probe = views_.add(view);
  for (ClauseIndex letter = 0; letter < count; ++letter) {
    const Formula& value = view.letters[letter].value;
    decision.clauses.push_back(
        {.text = text_of(value, question.clauses),
         .probe = views_.add({.letters = {{value, {1, 1}}}, .within = {{probe, letter}}})});
  }
  predicates_.push_back(std::move(decision));
  for (ClauseIndex letter = 0; letter < count; ++letter) {
    const Formula& value = view.letters[letter].value;
    if (value.connective != Connective::clause) add_decision(question, value, {{probe, letter}});
  }
}

std::vector<Requirement> Views::requirements(const Criterion& criterion) const {
  std::vector<Requirement> all;
  for (std::size_t index = 0; index < predicates_.size(); ++index) {
    for (Requirement& requirement : criterion.of_predicate(predicates_[index])) {
      if (index != 0) {
        requirement.label = fmt::format("D{}.{}", index + 1, requirement.label);
        requirement.goal += fmt::format(" in `{}`", predicates_[index].text);
      }
      all.push_back(std::move(requirement));
    }
  }
  return all;
}

std::optional<Row> Views::observe(ProbeId probe, const Row& test) const {
  const View& view = views_[probe];
  if (view.within) {
    const std::optional<Row> outer = observe(view.within->probe, test);
    if (!outer || (*outer)[view.within->letter] == kNoValue) return std::nullopt;
  }
  Row row(view.letters.size(), kNoValue);
  for (ClauseIndex at = view.first; at < row.size();) {
    const std::optional<bool> value = evaluate(view.letters[at].value, test);
    if (value) row[at] = letter_of(*value);
    at = view.letters[at].next[value == true ? 1 : 0];
  }
  return row;
}

bool is_defined(const Formula& formula, const Row& test) {
  if (formula.connective == Connective::clause) return test[formula.clause] != kNoValue;
  const auto defined = [&](const Formula& operand) { return is_defined(operand, test); };
  if (!formula.short_circuits) return std::ranges::all_of(formula.operands, defined);
  return defined(formula.operands[0]) &&
         (defined(formula.operands[1]) ||
          evaluate(formula.operands[0], test) == (formula.connective == Connective::disjunction));
}

}  // namespace logicov::logic
