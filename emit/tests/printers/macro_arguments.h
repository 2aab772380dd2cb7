// Keeps an expression in one piece when it is passed to a macro.
#pragma once

#include <string>

namespace logicov::emit {

/// `code`, in parentheses if `separator` stands in it outside all parentheses and literals.
std::string parenthesised_if_it_has(char separator, const std::string& code);

/// The preprocessor splits arguments at commas, even those inside braces or angle brackets.
inline std::string as_macro_argument(const std::string& code) {
  return parenthesised_if_it_has(',', code);
}

}  // namespace logicov::emit
