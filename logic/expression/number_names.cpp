#include "logic/expression/number_names.h"

#include <algorithm>

namespace logicov::logic {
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

bool is_real_literal(const std::string& text) {
  const bool is_hexadecimal = text.starts_with("0x") || text.starts_with("0X");
  return text.front() != '\'' && text.find_first_of(is_hexadecimal ? ".pP" : ".eE") != std::string::npos;
}

bool takes_only_integers(const Syntax& syntax) {
  return is_bitwise(syntax.form) || syntax.form == SyntaxForm::shift || syntax.text == "%" ||
         syntax.text == "~";
}

/// Adds the names whose values make up that of `syntax`.
void add_terms(const Syntax& syntax, std::set<std::string>& names) {
  if (syntax.form == SyntaxForm::name) names.insert(syntax.text);
  if (is_plainly_boolean(syntax.form)) return;
  for (std::size_t index = syntax.form == SyntaxForm::conditional ? 1 : 0; index < syntax.operands.size();
       ++index)
    add_terms(syntax.operands[index], names);
}

}  // namespace

bool looks_constant(const Syntax& syntax) {
  const auto count = [&](int (*is_kind)(int)) {
    return std::ranges::count_if(syntax.text, [&](unsigned char letter) { return is_kind(letter) != 0; });
  };
  return syntax.form == SyntaxForm::name && count(std::isupper) >= 3 && count(std::islower) == 0;
}

NumberNames::NumberNames(const Declarations& declared, std::span<const Syntax* const> expressions)
    : declared_(declared) {
  for (const auto& [name, kind] : declared) {
    if (kind != Declared::boolean) numbers_.insert(name);
    if (kind == Declared::real || kind == Declared::real_constant) reals_.insert(name);
  }
  std::size_t before = 0;
  do {
    before = numbers_.size();
    for (const Syntax* expression : expressions) visit(*expression);
  } while (numbers_.size() != before);

  for (const Syntax* expression : expressions) find_integers(*expression);
  do {
    before = reals_.size();
    for (const Syntax* expression : expressions) find_reals(*expression);
  } while (reals_.size() != before);
}

void NumberNames::find_integers(const Syntax& syntax) {
  if (takes_only_integers(syntax)) add_terms(syntax, integers_);
  for (const Syntax& operand : syntax.operands) find_integers(operand);
}

/// Returns whether the value of `syntax` is a real number.
bool NumberNames::find_reals(const Syntax& syntax) {
  if (syntax.form == SyntaxForm::literal) return is_real_literal(syntax.text);
  if (syntax.form == SyntaxForm::name) return is_real(syntax.text);
  bool has_real = false;
  for (const Syntax& operand : syntax.operands) has_real |= find_reals(operand);
  if (!has_real || is_logical(syntax.form)) return false;
  std::set<std::string> names;
  for (const Syntax& operand : syntax.operands) add_terms(operand, names);
  std::ranges::copy_if(names, std::inserter(reals_, reals_.end()), [&](const std::string& name) {
    return contains(name) && !declared_.contains(name) && !integers_.contains(name);
  });
  return !is_plainly_boolean(syntax.form);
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
  // `flags & MASK` tests bits, while `a & b` and `ARMED & READY` join two clauses.
  const bool has_mask =
      is_bitwise(syntax.form) && std::ranges::max(sorts) == Sort::presumed &&
      std::ranges::count_if(syntax.operands, looks_constant) == 1 &&
      std::ranges::all_of(syntax.operands, [](const Syntax& one) { return one.form == SyntaxForm::name; });
  if (is_bitwise(syntax.form) && !has_number && !has_mask) return std::ranges::max(sorts);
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

}  // namespace logicov::logic
