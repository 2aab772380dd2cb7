#include "logic/expression/syntax.h"

namespace logicov {
namespace {

/// Parentheses are left out only where every reader knows the rule: around a chain that groups to the
/// left, arithmetic within a comparison, a product within a sum, and a comparison within logic.
bool needs_parentheses(const Syntax& parent, const Syntax& operand) {
  if (operand.operands.empty()) return false;
  if (operand.form == Form::sign) return parent.form == Form::sign;
  if (operand.form == Form::negation) return parent.form >= Form::equality;
  if (parent.operands.size() == 1) return true;
  const auto compares = [](Form form) { return form == Form::equality || form == Form::relation; };
  if (operand.form == parent.form) {
    return &operand != &parent.operands.front() || compares(parent.form) ||
           parent.form == Form::implication || parent.form == Form::conditional;
  }
  if (operand.form >= Form::equality && parent.form <= Form::conjunction) return false;
  if (operand.form >= Form::sum && compares(parent.form)) return false;
  return operand.form != Form::product || parent.form != Form::sum;
}

void write(std::string& text, const Syntax& syntax, bool only_c) {
  const auto operand = [&](std::size_t index, bool wrapped = false) {
    wrapped = wrapped || needs_parentheses(syntax, syntax.operands[index]);
    if (wrapped) text += '(';
    write(text, syntax.operands[index], only_c);
    if (wrapped) text += ')';
  };
  if (only_c && syntax.form == Form::implication) {
    text += '!';
    operand(0, true);
    text += " || ";
    operand(1, true);
  } else if (only_c && (syntax.form == Form::equivalence || syntax.form == Form::exclusive_or)) {
    text += '!';
    operand(0, true);
    text += syntax.form == Form::equivalence ? " == !" : " != !";
    operand(1, true);
  } else if (syntax.operands.size() < 2) {
    text += syntax.text;
    if (!syntax.operands.empty()) operand(0);
  } else {
    operand(0);
    text += ' ' + syntax.text + ' ';
    operand(1);
    if (syntax.form != Form::conditional) return;
    text += " : ";
    operand(2);
  }
}

}  // namespace

std::string grouped(const Syntax& syntax) {
  std::string text;
  write(text, syntax, false);
  return text;
}

std::string as_c(const Syntax& syntax) {
  std::string text;
  write(text, syntax, true);
  return text;
}

}  // namespace logicov
