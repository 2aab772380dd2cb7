#include "logic/formula_text.h"

#include <string_view>

namespace logicov::logic {
namespace {

std::string_view spelling(const Formula& formula) {
  if (formula.connective == Connective::conjunction) return formula.short_circuits ? " && " : " & ";
  if (formula.connective == Connective::disjunction) return formula.short_circuits ? " || " : " | ";
  return formula.connective == Connective::exclusive_or ? " xor " : " <-> ";
}

bool needs_parentheses(const Formula& parent, const Formula& operand, std::span<const Clause> clauses) {
  if (operand.connective == Connective::clause) {
    const bool binds_tightly = parent.connective == Connective::negation;
    return clauses[operand.clause].text.find_first_of(binds_tightly ? " &|^?=<>+*/%" : "&|^?") !=
           std::string::npos;
  }
  if (operand.operands.size() < 2) return false;
  return parent.connective == Connective::negation || spelling(parent) != spelling(operand);
}

void write(std::string& text, const Formula& formula, std::span<const Clause> clauses) {
  if (formula.connective == Connective::constant) text += formula.value ? "true" : "false";
  if (formula.connective == Connective::clause) text += clauses[formula.clause].text;
  if (formula.connective == Connective::negation) text += '!';
  for (const Formula& operand : formula.operands) {
    if (&operand != &formula.operands.front()) text += spelling(formula);
    const bool wrapped = needs_parentheses(formula, operand, clauses);
    if (wrapped) text += '(';
    write(text, operand, clauses);
    if (wrapped) text += ')';
  }
}

}  // namespace

std::string text_of(const Formula& formula, std::span<const Clause> clauses) {
  std::string text;
  write(text, formula, clauses);
  return text;
}

}  // namespace logicov::logic
