// New values for numbers: boundaries of their type, the code's own constants, and near misses.
#pragma once

#include "model/random.h"
#include "solver/search/function_index.h"

namespace logicov::solver {

Word vary_number(const Type& type, unsigned width, Word bits, const FunctionIndex::Facts& facts,
                 Random& random);

/// If `bits`, or a word of them, could be the operand `from` of `comparison`: what would make it `to`.
std::optional<Word> substitute(const Type& type, unsigned width, Word bits,
                               const machine::Comparison& comparison, Word from, Word to);

/// `bits` moved as far as it is from `from` to `to`, in one direction or the other.
Word move_by_difference(const Type& type, unsigned width, Word bits, const machine::Comparison& comparison,
                        Word from, Word to, Random& random);

}  // namespace logicov::solver
