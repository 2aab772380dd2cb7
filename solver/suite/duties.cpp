#include "solver/suite/duties.h"

#include "model/conventions.h"
#include "solver/suite/mutant_runner.h"
#include "solver/suite/shrink.h"

#include <algorithm>

namespace logicov::solver {

std::vector<Duties> duties_of(const Selection& selection, const std::vector<Candidate>& candidates) {
  std::vector<Duties> duties(candidates.size());
  for (const auto& [requirement, uses] : selection.assign(candidates)) {
    for (const Selection::Use& use : uses) duties[use.candidate].insert(use.event);
  }
  return duties;
}

bool compares_runs(const machine::Machine& machine, machine::EventId event) {
  return machine.program().unit.probes[machine.events()[event].probe].compares_runs();
}

DutyCheck::DutyCheck(machine::Machine& machine, const FunctionIndex& function_index,
                     const Candidate& candidate, const Duties& duties)
    : machine_(machine),
      function_index_(function_index),
      rank_(candidate.rank),
      unusual_inputs_(unusual_inputs(function_index.unit(), candidate.plan).size()) {
  const machine::Run& run = machine.run(candidate.plan);
  may_shift_ = run.shifts_into_sign;
  may_end_ = run.ends_abruptly();
  MutantRunner runner(machine, candidate.plan);
  for (const machine::EventId event : duties) {
    const ProbeId probe = machine.events()[event].probe;
    compares_runs(machine, event) ? mutants_.push_back({probe, runner.reports(probe, true)})
                                  : static_cast<void>(rows_.insert(event));
  }
}

bool DutyCheck::operator()(const Plan& plan, const machine::Run& run) {
  if (run.fault || run.calls_made != plan.calls.size() || (run.shifts_into_sign && !may_shift_) ||
      (run.ends_abruptly() && !may_end_) ||
      std::ranges::count_if(run.events, [&](machine::EventId event) { return rows_.contains(event); }) !=
          std::ssize(rows_) ||
      function_index_.rank_of(plan) > rank_ ||
      unusual_inputs(function_index_.unit(), plan).size() > unusual_inputs_)
    return false;
  if (mutants_.empty()) return true;
  MutantRunner runner(machine_, plan);
  const auto lost = std::ranges::find_if_not(
      mutants_, [&](const MutantDuty& duty) { return runner.reports(duty.probe, duty.is_sure); });
  if (lost == mutants_.end()) return true;
  std::rotate(mutants_.begin(), lost, lost + 1);
  return false;
}

void replace_plan(machine::Machine& machine, const FunctionIndex& function_index, Candidate& candidate,
                  Plan plan, const Duties& duties) {
  candidate.plan = std::move(plan);
  candidate.rank = function_index.rank_of(candidate.plan);
  const machine::Run& run = machine.run(candidate.plan);
  candidate.events = run.events;
  candidate.ends_abruptly = run.ends_abruptly();
  std::ranges::copy_if(duties, std::back_inserter(candidate.events),
                       [&](machine::EventId event) { return compares_runs(machine, event); });
}

void shrink_candidate(machine::Machine& machine, const FunctionIndex& function_index, Candidate& candidate,
                      const Duties& duties, const Budget& budget) {
  Plan plan = shrink(machine, candidate.plan, DutyCheck(machine, function_index, candidate, duties), budget);
  replace_plan(machine, function_index, candidate, std::move(plan), duties);
}

}  // namespace logicov::solver
