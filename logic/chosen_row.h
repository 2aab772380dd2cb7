// The requirement that a predicate takes one row that a user has typed.
#pragma once

#include <string_view>
#include <vector>

#include "logic/criterion.h"

namespace logicov::logic {

/// One requirement for each wanted predicate with as many clauses as `text` has letters. A dash allows any
/// value. A letter for a clause that may be skipped asks for the value that the clause would have had, so
/// `unit` needs both readings. Throws `InputError` if `text` is no row, or fits none of the wanted
/// predicates.
std::vector<Requirement> requirements_for_row(const Unit& unit, std::string_view text,
                                              const PredicateFilter& is_wanted);

}  // namespace logicov::logic
