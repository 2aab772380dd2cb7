// States requirements as terms over the passages of a trace.
#pragma once

#include <map>

#include "model/requirement.h"
#include "model/unit.h"
#include "solver/symbolic/trace.h"

namespace logicov::solver {

class Goals {
 public:
  Goals(const Unit& unit, Terms& terms, const Trace& trace);

  bool passes(ProbeId probe);

  /// The run passes `probe`, with any row.
  Term reaches(ProbeId probe) { return reports(probe, {}); }
  /// The run reports a row that fits `set`.
  Term fits(const Requirement& requirement, const RowSet& set);
  /// It reports a row for set number `set` of `way`, which pairs with `partner` from the other set.
  Term pairs_with(const Requirement& requirement, const Way& way, std::size_t set, const Row& partner);
  /// It and the run of `other`, whose terms are the same, together meet `way`.
  Term meets_with(const Requirement& requirement, const Way& way, Goals& other);
  /// It reports a row that starts with `row`.
  Term reports(ProbeId probe, const Row& row);

 private:
  /// A complete row, as one term for each clause.
  using Completion = std::vector<Term>;

  const Completion& completion_at(ProbeId probe);
  Term shows(const Requirement& requirement, const Completion& completion);
  Term contains(const RowSet& set, const Completion& completion);

  const Unit& unit_;
  Terms& terms_;
  std::map<ProbeId, std::vector<const Passage*>> passages_;
  std::map<ProbeId, Completion> completions_;
  const Trace& trace_;
  std::map<ProbeId, Passage> watched_;  ///< Worked out when first asked for.
};

}  // namespace logicov::solver
