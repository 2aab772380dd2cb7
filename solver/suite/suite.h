// Chooses few tests from the corpus, shrinks them, and records what each one is for.
#pragma once

#include "solver/search/corpus.h"
#include "solver/smt/budget.h"
#include "solver/suite/selection.h"

namespace logicov::solver {

/// Gives `report` its tests, and the evidence for each verdict that is `covered`.
/// No test can be left out without losing a requirement. `killing_tests` are the plans that tell mutants
/// apart.
void build_suite(Corpus& corpus, const FunctionIndex& function_index,
                 const std::vector<Candidate>& killing_tests, const Budget& budget, Report& report);

/// The last step of that: `candidates` meet all that is `covered`, and those that are needed become its
/// tests.
void adopt_suite(machine::Machine& machine, const FunctionIndex& function_index,
                 std::vector<Candidate> candidates, Report& report);

/// The candidate that stands for the user's own tests.
Candidate candidate_for(machine::Machine& machine, const Given& given);

/// The requirements of `report` that are covered.
Selection selection_for(const machine::Machine& machine, const FunctionIndex& function_index,
                        const Report& report);

}  // namespace logicov::solver
