// Gives a plan values with which each term of a result matters. Zeros and ones hide most wrong operators.
#pragma once

#include "solver/search/corpus.h"

namespace logicov::solver {

/// The parent's plan with other numbers wherever its run then shows the same rows. Each `spread` above zero
/// allows for larger ones, and for negative ones.
Plan with_telling_values(Corpus& corpus, const FunctionIndex& function_index, const Entry& parent, unsigned spread);

}  // namespace logicov::solver
