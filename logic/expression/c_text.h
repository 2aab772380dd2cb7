// The typed clauses of a question as C23, so that a compiler can give them their meaning.
#pragma once

#include <span>
#include <string>

#include "logic/expression/question.h"

namespace logicov::logic {

/// The headers that name integer types and limits, and then the user's declarations.
std::string declarations_in_c(std::span<const std::string> declarations);

/// The name of the function that `groups_in_c` makes for a group.
std::string group_function(std::size_t group);

/// A function for each group. It takes the position of a clause in the group and then the group's
/// variables, and returns the value of that clause. The declarations must come before it.
std::string groups_in_c(const Question& question);

}  // namespace logicov::logic
