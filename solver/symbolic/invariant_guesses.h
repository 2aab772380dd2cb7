// Guesses what may hold at the start of every round of a loop. A wrong guess costs only time, since no proof
// uses one before it has been shown to be inductive.
#pragma once

#include <span>

#include <vector>

#include "solver/smt/terms.h"

namespace logicov::solver {

/// A register or a place in memory that a round reads. One round has been run on variables, as a rehearsal.
struct LoopVariable {
  Term rehearsed{};  ///< Its variable in that round.
  Term first{};      ///< Its value before the first round.
  Term next{};       ///< Its value after the rehearsal.
};

/// Conditions on the `rehearsed` variables. The rehearsal has made the terms from `begin` to before `end`.
std::vector<Term> guess_invariants(Terms& terms, std::span<const LoopVariable> variables, Term begin,
                                   Term end);

}  // namespace logicov::solver
