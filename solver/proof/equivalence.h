// Proves that no input tells a mutant from the original.
#pragma once

#include <set>

#include "machine/ir/program.h"
#include "model/report.h"
#include "solver/proof/refuter.h"
#include "solver/search/level.h"

namespace logicov::solver {

/// When a run that checks shows that the state differs at `site`, or may differ for all that its probes can
/// tell.
Term infection_in(Terms& terms, const Trace& trace, const MutationSite& site);

class Equivalence {
 public:
  Equivalence(const machine::Program& program, const Level& level, bool writes_scripts)
      : program_(program), level_(level), writes_scripts_(writes_scripts) {}

  /// For each of these sites of `function` that no call reaches, the verdict. They are named by their first
  /// probes.
  std::map<ProbeId, Verdict> unreached(FunctionId function, const std::set<ProbeId>& sites);
  /// The changed code always does what the original does. This holds past any loop or unseen call.
  std::optional<Verdict> never_infects(MutantId mutant);
  /// The function always makes the same calls, and ends with the same results and the same memory.
  std::optional<Verdict> never_propagates(MutantId mutant);

  /// Whether higher limits might have given a proof since this was last asked.
  bool was_limited() { return std::exchange(is_limited_, false); }

  /// Of all proofs so far.
  [[nodiscard]] Work work() const { return work_; }

 private:
  /// How a proof deals with loops.
  struct Method {
    Bounds bounds;
    bool guesses_invariants = false;
  };

  /// The cheapest first.
  [[nodiscard]] std::vector<Method> methods() const;
  std::optional<Verdict> refute(Refuter& refuter, Term goal, Term facts, ReasonKind reason);

  const machine::Program& program_;
  const Level& level_;
  bool writes_scripts_;
  bool is_limited_ = false;
  Work work_ = 0;
};

}  // namespace logicov::solver
