// Proves that no caller leads a static function to meet a requirement, though a direct call of it may.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "machine/ir/program.h"
#include "model/requirement.h"
#include "solver/search/level.h"

namespace logicov::solver {

class CallerProofs {
 public:
  CallerProofs(const machine::Program& program, const Budget& budget);
  ~CallerProofs();

  /// The requirements of one function are best asked about in a row.
  bool is_beyond_callers(const Requirement& requirement);

 private:
  /// Each routine calls the next.
  using Chain = std::vector<const machine::Routine*>;
  struct Formula;

  /// Whether no call along `chain` shows a row of `set`, whoever calls its first routine in the unit.
  bool callers_rule_out(const Chain& chain, const Requirement& requirement, const RowSet& set);
  bool rules_out(const Chain& chain, const Requirement& requirement, const RowSet& set);

  const machine::Program& program_;
  Level level_;
  /// Only of the static routines whose every use is a call that is known.
  std::map<const machine::Routine*, Chain> callers_;
  std::map<Chain, std::unique_ptr<Formula>> formulas_;
};

}  // namespace logicov::solver
