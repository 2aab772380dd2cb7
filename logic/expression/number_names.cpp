#include "logic/expression/number_names.h"

#include <algorithm>

namespace logicov {
namespace {

bool is_bitwise(SyntaxForm form) {
  return form >= SyntaxForm::bit_or && form <= SyntaxForm::bit_and;
}

bool is_logical(SyntaxForm form) {
  return form == SyntaxForm::negation || (form <= SyntaxForm::conjunction && form != SyntaxForm::conditional);
}

bool is_plainly_boolean(SyntaxForm form) {
  return is_logical(form) || form == SyntaxForm::equality || form == SyntaxForm::relation ||
         form == SyntaxForm::truth;
}

}  // namespace

NumberNames::NumberNames(const Declarations& declared, std::span<const Syntax* const> expressions)
    : declared_(declared) {
  for (const auto& [name, kind] : declared) {
    if (kind != Declared::boolean) numbers_.insert(name);
  }
  std::size_t before = 0;
  do {
    before = numbers_.size();
    for (const Syntax* expression : expressions) visit(*expression);
  } while (numbers_.size() != before);
}

bool NumberNames::is_boolean(const Syntax& syntax) const {
  if (syntax.form == SyntaxForm::name) return !contains(syntax.text);
  if (is_bitwise(syntax.form)) return is_boolean(syntax.operands[1]) && is_boolean(syntax.operands[0]);
  return is_plainly_boolean(syntax.form);
}

NumberNames::Sort NumberNames::visit(const Syntax& syntax) {
  if (syntax.form == SyntaxForm::name) {
    if (contains(syntax.text)) return Sort::number;
    return declared_.contains(syntax.text) ? Sort::boolean : Sort::presumed;
  }
  std::vector<Sort> sorts;
  sorts.reserve(syntax.operands.size());
  for (const Syntax& operand : syntax.operands) sorts.push_back(visit(operand));

  const bool has_number = std::ranges::count(sorts, Sort::number) != 0;
  if (is_bitwise(syntax.form) && !has_number) return std::ranges::max(sorts);
  const bool joins_booleans =
      is_logical(syntax.form) ||
      (syntax.form == SyntaxForm::equality && !has_number && std::ranges::max(sorts) == Sort::boolean);
  for (std::size_t index = 0; index < sorts.size(); ++index) {
    if (!joins_booleans && sorts[index] != Sort::number) make_number(syntax.operands[index]);
  }
  return is_plainly_boolean(syntax.form) ? Sort::boolean : Sort::number;
}

void NumberNames::make_number(const Syntax& syntax) {
  if (syntax.form == SyntaxForm::name && !declared_.contains(syntax.text)) numbers_.insert(syntax.text);
  if (!is_bitwise(syntax.form)) return;
  for (const Syntax& operand : syntax.operands) make_number(operand);
}

}  // namespace logicov
