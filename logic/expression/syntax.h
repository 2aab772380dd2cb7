// An expression as it was typed, before it is known which names are Boolean.
//
//   grouped(parse_expression("not x > 5 or a and b"))  // "!(x > 5) || (a && b)"
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace logicov::logic {

/// The operators from the loosest to the tightest, and then the operands.
enum class SyntaxForm {
  equivalence,
  implication,
  conditional,
  disjunction,
  exclusive_or,
  conjunction,
  bit_or,
  bit_xor,
  bit_and,
  negation,  ///< `not` binds here. `!` binds as a sign does, and makes the same node.
  equality,
  relation,
  shift,
  sum,
  product,
  sign,  ///< Unary `+`, `-` and `~`.
  name,
  literal,
  truth,
};

struct Syntax {
  SyntaxForm form = SyntaxForm::truth;
  /// An operand, or the one spelling that we use for an operator. A member, a call or an element is a name.
  std::string text;
  std::vector<Syntax> operands;

  friend bool operator==(const Syntax&, const Syntax&) = default;
};

inline constexpr std::size_t kMaxNesting = 256;
inline constexpr std::size_t kMaxOperands = 2048;

/// Throws `InputError`, with a caret under the place, for bad syntax and past the limits above.
Syntax parse_expression(std::string_view text);

/// The same for a condition as it stands in code or on a slide: in an `if`, after `p =`, or as a sum of
/// products such as `ab + c`. A text that `has_declarations` is never read as such a sum.
Syntax parse_pasted(std::string_view text, bool has_declarations = false);

/// Whether it is written as constants are, such as `MASK` and `MAX_2`.
bool looks_constant(const Syntax& syntax);

/// A name as C can declare it. Different names stay different.
std::string identifier_for(const std::string& name);

/// The expression with parentheses that show how it was grouped.
std::string grouped(const Syntax& syntax);

/// The same, with C's operators only.
std::string as_c(const Syntax& syntax);

}  // namespace logicov::logic
