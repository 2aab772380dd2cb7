// What a test is in the suite for, which each change to its plan must preserve.
#pragma once

#include "solver/smt/budget.h"
#include "solver/suite/selection.h"

#include <set>
#include <vector>

namespace logicov::solver {

/// Rows that its run reports, and mutants that it tells from the original.
using Duties = std::set<machine::EventId>;

std::vector<Duties> duties_of(const Selection& selection, const std::vector<Candidate>& candidates);

bool compares_runs(const machine::Machine& machine, machine::EventId event);

/// Accepts the plans that could take the place of a candidate: they do its duties, and are no more contrived.
class DutyCheck {
 public:
  DutyCheck(machine::Machine& machine, const FunctionIndex& function_index, const Candidate& candidate,
            const Duties& duties);

  /// `run` is that of `plan`, and is lost.
  bool operator()(const Plan& plan, const machine::Run& run);

 private:
  struct MutantDuty {
    ProbeId probe{};
    bool is_sure = false;  ///< The kill needs no sanitizer.
  };

  machine::Machine& machine_;
  const FunctionIndex& function_index_;
  Rank rank_;
  std::size_t unusual_inputs_;
  bool may_shift_ = false;
  bool may_end_ = false;
  Duties rows_;
  std::vector<MutantDuty> mutants_;  ///< The one that last refused a plan comes first.
};

/// Gives the candidate another plan, which does `duties`.
void replace_plan(machine::Machine& machine, const FunctionIndex& function_index, Candidate& candidate,
                  Plan plan, const Duties& duties);

void shrink_candidate(machine::Machine& machine, const FunctionIndex& function_index, Candidate& candidate,
                      const Duties& duties, const Budget& budget);

}  // namespace logicov::solver
