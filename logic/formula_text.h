#pragma once

#include <span>
#include <string>

#include "model/predicate.h"

namespace logicov::logic {

/// `formula` in the notation that `parse_expression` reads, with parentheses wherever two operators meet.
std::string text_of(const Formula& formula, std::span<const Clause> clauses);

}  // namespace logicov::logic
