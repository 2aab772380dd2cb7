// Finds the facts that explain a proof of infeasibility: which claim about the source it comes down to, and
// which values the conflicting clauses would need.
#pragma once

#include "solver/search/goals.h"
#include "solver/search/progress.h"
#include "solver/smt/solver.h"

namespace logicov::solver {

struct Refutation {
  bool is_reached = true;
  /// The sets of which no row can occur. Where there is none, rows occur but make no pair.
  std::vector<const RowSet*> missing;
  Term goal = Term::no;        ///< What cannot hold.
  std::vector<Term> premises;  ///< Those that the proof needs.
};

/// Asks its questions about the formula that the proof was found in.
struct ProofExplainer {
  const Unit& unit;
  const Progress& progress;
  const Premises& premises;
  Terms& terms;
  Goals& goals;
  Solver& solver;
  Term facts = Term::yes;
  Effort effort;

  /// Sets the reason and the conflict of `verdict`.
  void explain(const Requirement& requirement, const Refutation& refutation, Verdict& verdict) const;

 private:
  struct Claim {
    Reason reason;
    Term goal = Term::no;
  };

  [[nodiscard]] Claim simplest_claim(const Requirement& requirement, const Refutation& refutation) const;
  [[nodiscard]] bool refutes(Term goal, std::vector<Term> conditions) const;
  [[nodiscard]] std::optional<bool> value_needed_for(Term goal, ProbeId clause) const;
};

}  // namespace logicov::solver
