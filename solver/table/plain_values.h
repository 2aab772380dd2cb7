// Values that a person would pick for the inputs of a group.
#pragma once

#include "solver/table/group_terms.h"

namespace logicov {

/// For each input, with the plainest first: its enumerators, small numbers, the constants of the clauses
/// with their neighbours, and the ends of its type.
std::vector<std::vector<Word>> plain_values(const GroupTerms& group);

/// Values that give the same row as `values`, and are as plain as a bounded search can make them.
InputValues made_plain(GroupTerms& group, InputValues values);

}  // namespace logicov
