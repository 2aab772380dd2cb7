#include "solver/search/progress.h"

#include <algorithm>

#include "logic/meeting.h"

namespace logicov::solver {
namespace {

/// Up to here every row of a probe is kept, which leaves a choice for the smallest suite.
constexpr std::size_t kSpareRows = 64;

}  // namespace

Progress::Progress(const Unit& unit, std::span<const Requirement> requirements)
    : unit_(unit),
      requirements_(requirements),
      verdicts_(requirements.size()),

      rows_(unit.probes.size()),
      at_probe_(unit.probes.size()),
      in_function_(unit.functions.size()),
      open_counts_(unit.functions.size()) {
  for (std::size_t index = 0; index < requirements.size(); ++index) {
    at_probe_[requirements[index].probe].push_back(index);
    fitting_.emplace_back(requirements[index].ways.size());
    if (!is_sought(index)) continue;
    in_function_[requirements[index].function].push_back(index);
    ++open_counts_[requirements[index].function];
    ++open_count_;
  }
}

bool Progress::is_sought(std::size_t requirement) const {
  const ProbeId probe = requirements_[requirement].probe;
  return !unit_.probes[probe].compares_runs() && unit_.obstacle_at(probe).empty();
}

bool Progress::completes(std::size_t index, std::size_t way, std::size_t set, const Row& row) const {
  const Requirement& requirement = requirements_[index];
  return requirement.ways[way].sets.size() == 1 ||
         std::ranges::any_of(fitting_[index][way][1 - set], [&](std::size_t other) {
           const Row& partner = rows_[requirement.probe][other];
           return logic::pairs(requirement, requirement.ways[way], set == 0 ? row : partner,
                               set == 0 ? partner : row);
         });
}

bool Progress::wants(const Event& event) const {
  if (rows_[event.probe].size() < kSpareRows) return true;
  return std::ranges::any_of(at_probe_[event.probe], [&](std::size_t index) {
    const Requirement& requirement = requirements_[index];
    for (std::size_t way = 0; is_open(index) && way < requirement.ways.size(); ++way) {
      for (std::size_t set = 0; set < requirement.ways[way].sets.size(); ++set) {
        if (!logic::fits(requirement, requirement.ways[way].sets[set], event.row)) continue;
        if (fitting_[index][way][set].size() < 2 || completes(index, way, set, event.row)) return true;
      }
    }
    return false;
  });
}

void Progress::add(const Event& event) {
  rows_[event.probe].push_back(event.row);
  for (const std::size_t index : at_probe_[event.probe]) {
    const Requirement& requirement = requirements_[index];
    for (std::size_t way = 0; verdicts_[index].status != Status::covered && way < requirement.ways.size();
         ++way) {
      for (std::size_t set = 0; set < requirement.ways[way].sets.size(); ++set) {
        if (!logic::fits(requirement, requirement.ways[way].sets[set], event.row)) continue;
        fitting_[index][way][set].push_back(rows_[event.probe].size() - 1);
        if (!completes(index, way, set, event.row)) continue;
        if (verdicts_[index].status == Status::infeasible && !verdicts_[index].assumes_user)
          contradicted_.push_back(index);
        settle(index, {.status = Status::covered});
      }
    }
  }
}

void Progress::settle(std::size_t requirement, Verdict verdict) {
  if (is_open(requirement) && is_sought(requirement)) {
    --open_count_;
    --open_counts_[requirements_[requirement].function];
  }
  verdicts_[requirement] = std::move(verdict);
}

std::vector<std::size_t> Progress::open_in(FunctionId function) const {
  std::vector<std::size_t> open;
  std::ranges::copy_if(in_function_[function], std::back_inserter(open),
                       [&](std::size_t index) { return is_open(index); });
  return open;
}

bool Progress::has_open_at(ProbeId probe) const {
  const auto has_own = [&](ProbeId id) {
    return std::ranges::any_of(at_probe_[id], [&](std::size_t index) { return is_open(index); });
  };
  const Probe& place = unit_.probes[probe];
  // Any new row may be on the way to a watch.
  const bool is_watched =
      !unit_.watches.empty() && (place.kind == ProbeKind::predicate || place.kind == ProbeKind::case_label) &&
      std::ranges::any_of(in_function_[place.function], [&](std::size_t index) {
        return is_open(index) && unit_.probes[requirements_[index].probe].kind == ProbeKind::watch;
      });
  return is_watched || has_own(probe) ||
         (place.kind == ProbeKind::predicate &&
          std::ranges::any_of(unit_.predicates[place.predicate].clauses, has_own, &Clause::probe));
}

}  // namespace logicov::solver
