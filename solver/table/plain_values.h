// Values that a person would pick for the inputs of a group.
#pragma once

#include "solver/table/group_terms.h"

namespace logicov::solver {

/// For each input of a group, with the plainest value first.
using Choices = std::vector<std::vector<Word>>;

/// An input's enumerators, small numbers, the constants of the clauses with their neighbours, and the ends
/// of its type.
Choices plain_values(const GroupTerms& group);

/// How many of `choices`, which are of `type`, are plainer than `bits`.
std::size_t rank_among(std::span<const Word> choices, const Type& type, Word bits);

}  // namespace logicov::solver
