// Gives a plan values with which each term of a result matters. Zeros and ones hide most wrong operators.
#pragma once

#include "solver/search/corpus.h"
#include "solver/suite/shrink.h"

namespace logicov::solver {

/// The parent's plan with other numbers wherever its run then shows the same rows. Each `spread` above zero
/// allows for larger ones, and for negative ones.
Plan with_telling_values(Corpus& corpus, const FunctionIndex& function_index, const Entry& parent,
                         unsigned spread);

/// The plan with small numbers in the place of a few zeros, where that is accepted and shows in what its test
/// asserts. No mutant need stand for the fault that this catches, such as a term that is left out.
Plan without_vanishing_terms(machine::Machine& machine, Plan plan, const Acceptance& acceptance,
                             const Budget& budget);

}  // namespace logicov::solver
