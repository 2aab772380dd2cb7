// What follows from the `infeasible` verdicts of a report: results that a predicate never has, and dead code.
// It holds under the assumptions of those proofs.
#pragma once

#include <set>

#include "model/report.h"

namespace logicov::logic {

class Consequences {
 public:
  /// `report` must outlive this.
  explicit Consequences(const Report& report);

  [[nodiscard]] bool rule_out(const Predicate& predicate, bool result) const;
  [[nodiscard]] bool rule_out_row(const Predicate& predicate, const Row& row) const;

  /// The statements of a function that no run reaches. `flow` is a compilation of the report's source that
  /// has flow graphs.
  [[nodiscard]] std::set<PointId> dead_statements(const Unit& flow, FunctionId function) const;

 private:
  [[nodiscard]] std::vector<bool> dead_nodes(const Function& function,
                                             const Table<PointId, FlowPoint>& points) const;
  [[nodiscard]] bool can_be(const Predicate& predicate, const Formula& part, bool value) const;
  [[nodiscard]] bool rule_out_branch(const std::string& function, const FlowPoint& test, bool result) const;
  [[nodiscard]] bool rule_out_case(const std::string& function, const FlowPoint& selection,
                                   const std::string& label) const;

  const Unit& unit_;
  std::set<std::pair<ProbeId, bool>> values_;  ///< Those that a clause or a predicate never has.
  std::set<ProbeId> unreached_;
  std::set<std::pair<std::string, NodePath>> paths_;           ///< Untoured nodes and edges, by function.
  std::multimap<std::uint32_t, const Predicate*> predicates_;  ///< By line.
};

}  // namespace logicov::logic
