// Boolean algebra as it is written in textbooks: `ab + c'd`, `a(b + !c)`.
#pragma once

#include <optional>

#include "logic/expression/syntax.h"

namespace logicov::logic {

/// Nothing unless `text` has only letters, `+`, signs for not and and, and parentheses, and is no expression
/// of logic in C. Throws `InputError`, which names both readings, if it may as well be arithmetic.
std::optional<Syntax> parse_sum_of_products(std::string_view text);

}  // namespace logicov::logic
