#include <fmt/format.h>
#include <algorithm>
#include "logic/expression/syntax.h"

namespace logicov::logic {
namespace {

/// Parentheses are left out only where every reader knows the rule: around a chain that groups to the
/// left, arithmetic within a comparison, a product within a sum, and a comparison within logic.
bool needs_parentheses(const Syntax& parent, const Syntax& operand) {
  if (operand.operands.empty()) return false;
  if (operand.form == SyntaxForm::sign) return parent.form == SyntaxForm::sign;
  if (operand.form == SyntaxForm::negation) return parent.form >= SyntaxForm::equality;
  if (parent.operands.size() == 1) return true;
  const auto compares = [](SyntaxForm form) {
    return form == SyntaxForm::equality || form == SyntaxForm::relation;
  };
  if (operand.form == parent.form) {
    return &operand != &parent.operands.front() || compares(parent.form) ||
           parent.form == SyntaxForm::implication || parent.form == SyntaxForm::conditional;
  }
  if (operand.form >= SyntaxForm::equality && parent.form <= SyntaxForm::conjunction) return false;
  if (operand.form >= SyntaxForm::sum && compares(parent.form)) return false;
  return operand.form != SyntaxForm::product || parent.form != SyntaxForm::sum;
}

void write(std::string& text, const Syntax& syntax, bool only_c) {
  const auto operand = [&](std::size_t index, bool wrapped = false) {
    wrapped = wrapped || needs_parentheses(syntax, syntax.operands[index]);
    if (wrapped) text += '(';
    write(text, syntax.operands[index], only_c);
    if (wrapped) text += ')';
  };
  if (only_c && syntax.form == SyntaxForm::implication) {
    text += '!';
    operand(0, true);
    text += " || ";
    operand(1, true);
  } else if (only_c && (syntax.form == SyntaxForm::equivalence || syntax.form == SyntaxForm::exclusive_or)) {
    text += '!';
    operand(0, true);
    text += syntax.form == SyntaxForm::equivalence ? " == !" : " != !";
    operand(1, true);
  } else if (syntax.operands.size() < 2) {
    text += syntax.text;
    if (!syntax.operands.empty()) operand(0);
  } else {
    operand(0);
    text += ' ' + syntax.text + ' ';
    operand(1);
    if (syntax.form != SyntaxForm::conditional) return;
    text += " : ";
    operand(2);
  }
}

}  // namespace

std::string identifier_for(const std::string& name) {
  const auto is_plain = [](unsigned char letter) { return letter == '_' || std::isalnum(letter) != 0; };
  if (std::ranges::all_of(name, is_plain)) return name;
  std::string identifier = "__logicov_";
  for (const unsigned char letter : name)
    identifier += std::isalnum(letter) != 0 ? std::string(1, letter) : fmt::format("_{:02x}", letter);
  return identifier;
}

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

}  // namespace logicov::logic
