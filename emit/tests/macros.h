// Assertions are named as in GoogleTest, and spelled here for either framework.
#pragma once

#include <string>

#include "emit/tests/style.h"

namespace logicov::emit {

/// In parentheses, if it has a comma that would split it.
std::string as_macro_argument(const std::string& code);

/// `expected` is empty for a macro that takes one argument.
std::string assertion(Framework framework, std::string_view macro, const std::string& actual,
                      const std::string& expected);

}  // namespace logicov::emit
