// Keeps those guessed invariants that are inductive together, as Houdini does: it drops whichever a run can
// break while all are assumed, until none can be broken.
#pragma once

#include <optional>
#include <vector>

#include "model/reason.h"
#include "solver/search/level.h"
#include "solver/smt/solver.h"
#include "solver/symbolic/trace.h"

namespace logicov::solver {

class LoopInvariants {
 public:
  LoopInvariants(Terms& terms, const Premises& premises, Solver& solver, const Level& level)
      : terms_(terms), premises_(premises), solver_(solver), level_(level) {}

  struct Induction {
    Satisfiable answer = Satisfiable::yes;
    /// If the answer is no: a run that keeps the invariants meets the goal, or is the first to break one of
    /// them. To refute this takes no trust in the invariants.
    Term goal = Term::no;
    std::vector<Term> premises;  ///< Of those invariants.
    std::vector<Reason> loops;
  };

  /// Whether `goal` can hold beside the inductive invariants. `facts` hold in every run, and all of `context`
  /// may be assumed.
  Induction refute(Term goal, Term facts, const std::vector<Term>& context);

 private:
  using Indices = std::vector<std::size_t>;

  void keep_inductive(const std::vector<Term>& context);
  Satisfiable check(Term goal, std::vector<Term> context);
  Term breaks_any(std::span<const std::size_t> indices);
  /// After a `yes`. Returns false if the model breaks none.
  bool drop_broken(Term question);

  Terms& terms_;
  const Premises& premises_;
  Solver& solver_;
  const Level& level_;
  std::optional<Indices> kept_;
};

}  // namespace logicov::solver
