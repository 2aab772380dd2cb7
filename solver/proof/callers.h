// Proves that no caller leads a static function to meet a requirement, though a direct call of it may.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "machine/ir/program.h"
#include "model/requirement.h"
#include "model/undefined_behaviour.h"
#include "solver/search/level.h"

namespace logicov::solver {

class CallerProofs {
 public:
  CallerProofs(const machine::Program& program, const Budget& budget);
  ~CallerProofs();

  /// If there is a proof, the undefined behaviours that it assumes absent. The requirements of one function
  /// are best asked about in a row.
  std::optional<std::set<Undefined>> prove(const Requirement& requirement);

 private:
  /// Each routine calls the next.
  using Chain = std::vector<const machine::Routine*>;
  struct Formula;

  /// Whether no call along `chain` shows a row of `set`, whoever calls its first routine in the unit.
  bool callers_rule_out(const Chain& chain, const Requirement& requirement, const RowSet& set);
  bool rules_out(const Chain& chain, const Requirement& requirement, const RowSet& set);

  const machine::Program& program_;
  Level level_;
  std::set<Undefined> assumed_absent_;  ///< By the parts of the proof so far.
  /// Only of the static routines whose every use is a call that is known.
  std::map<const machine::Routine*, Chain> callers_;
  std::map<Chain, std::unique_ptr<Formula>> formulas_;
};

}  // namespace logicov::solver
