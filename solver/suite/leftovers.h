// Says why each open requirement is open, and lists the undefined behaviour that was found.
#pragma once

#include "solver/proof/prover.h"
#include "solver/search/corpus.h"

namespace logicov::solver {

/// Gives `report` its findings, and a reason for each verdict that is `unknown`.
void explain_leftovers(Corpus& corpus, const FunctionIndex& function_index, const Progress& progress,
                       const Prover& prover, const Budget& budget, Report& report);

}  // namespace logicov::solver
