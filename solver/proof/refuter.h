// Proves that no run meets a goal, where the proof needs no explanation by clauses.
#pragma once

#include <optional>

#include "model/report.h"
#include "solver/proof/absences.h"
#include "solver/proof/loop_invariants.h"

namespace logicov::solver {

/// Owns one formula, which is built on `terms` and `premises` before the first question.
class Refuter {
 public:
  Refuter(const Level& level, bool guesses_invariants, bool writes_scripts)
      : level_(level), writes_scripts_(writes_scripts) {
    premises.guesses_invariants = guesses_invariants;
  }

  /// `facts` hold in every run.
  std::optional<Verdict> refute(Term goal, Term facts, ReasonKind reason);
  /// Whether a question has been too hard.
  [[nodiscard]] bool was_limited() const { return was_limited_; }

  [[nodiscard]] Work work() const { return work_of(terms) + solver_.work(); }

  Terms terms;
  Premises premises{terms};

 private:
  const Level& level_;
  bool writes_scripts_;
  bool was_limited_ = false;
  Solver solver_{terms};
  Absences absences_{premises, solver_, level_.query()};
  LoopInvariants invariants_{terms, premises, solver_, level_};
};

}  // namespace logicov::solver
