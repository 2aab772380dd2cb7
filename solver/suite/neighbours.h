// Looks among the plans near to the chosen tests for ones that make better tests. The search itself moves on
// once any run has shown a row.
#pragma once

#include "solver/search/corpus.h"
#include "solver/smt/budget.h"
#include "solver/suite/selection.h"

#include <vector>

namespace logicov::solver {

/// Whether the test ends abruptly, or has an unusual input.
bool is_irregular(const Unit& unit, const Candidate& candidate);

/// For each irregular candidate, adds the plans near to it that show some of its rows and are not.
void add_regular_neighbours(Corpus& corpus, const FunctionIndex& function_index, const Budget& budget,
                            std::vector<Candidate>& candidates);

/// Where the two tests of a pair assert the same, changes one so that they do not.
void tell_pairs_apart(Corpus& corpus, const FunctionIndex& function_index, const Selection& selection,
                      const Budget& budget, std::vector<Candidate>& candidates);

}  // namespace logicov::solver
