#include "solver/suite/selection.h"

#include <algorithm>
#include <functional>
#include <set>
#include <unordered_map>

#include "logic/meeting.h"
#include "solver/suite/cover/smallest_cover.h"

namespace logicov::solver {
namespace {

constexpr std::size_t kMaxWitnesses = 400;

/// Keeps, of `need`, what can be done at the lowest cost.
void keep_cheapest(Need& need, const std::function<unsigned(std::size_t)>& cost_of) {
  const auto cost_needed = [&](const Alternative& alternative) {
    unsigned highest = 0;
    for (const Choice& choice : alternative)
      highest = std::max(highest, cost_of(std::ranges::min(choice, {}, cost_of)));
    return highest;
  };
  const unsigned lowest = cost_needed(std::ranges::min(need, {}, cost_needed));
  std::erase_if(need, [&](const Alternative& alternative) { return cost_needed(alternative) > lowest; });
  for (Alternative& alternative : need) {
    for (Choice& choice : alternative)
      std::erase_if(choice, [&](std::size_t index) { return cost_of(index) > lowest; });
  }
}

/// Again and again takes the candidate that helps most, counting half for one half of a pair.
std::vector<std::size_t> greedy_cover(std::vector<Need> needs, std::size_t count) {
  std::vector<std::size_t> chosen;
  while (!needs.empty()) {
    std::vector<double> worth(count);
    std::vector<double> share(count);
    for (const Need& need : needs) {
      std::vector<std::size_t> helpers;
      for (const Alternative& alternative : need) {
        for (const Choice& choice : alternative) {
          for (const std::size_t index : choice) {
            if (share[index] == 0) helpers.push_back(index);
            share[index] = std::max(share[index], alternative.size() == 1 ? 1.0 : 0.4);
          }
        }
      }
      for (const std::size_t index : helpers) worth[index] += std::exchange(share[index], 0);
    }
    chosen.push_back(std::ranges::max_element(worth) - worth.begin());
    std::erase_if(needs, [&](Need& need) {
      for (Alternative& alternative : need)
        std::erase_if(alternative, [&](const Choice& choice) {
          return std::ranges::binary_search(choice, chosen.back());
        });
      return std::ranges::any_of(need, &Alternative::empty);
    });
  }
  return chosen;
}

}  // namespace

unsigned Selection::cost_of(const Candidate& candidate, FunctionId function) const {
  if (candidate.is_given()) return 0;
  const FunctionId last = candidate.plan.calls.back().function;
  const bool is_aside =
      last != function && !std::ranges::binary_search(function_index_[function].reached_by, last);
  // A test that ends abruptly asserts nothing of the conditions on its way, so more calls are the lesser
  // evil.
  const unsigned rank = static_cast<unsigned>(candidate.rank);
  const unsigned level = candidate.rank <= Rank::sequence ? rank + (candidate.ends_abruptly ? 2 : 0)
                                                          : 2 * rank + (candidate.ends_abruptly ? 1 : 0);
  return 1 + 2 * level + (is_aside ? 1 : 0);
}

std::map<ProbeId, Selection::Shown> Selection::index(const std::vector<Candidate>& candidates) const {
  // The numbers of events tell when they were first seen, on which no choice may depend.
  std::unordered_map<machine::EventId, std::vector<std::size_t>> by_event;
  for (std::size_t index = 0; index < candidates.size(); ++index) {
    for (const machine::EventId event : candidates[index].events) by_event[event].push_back(index);
  }
  const auto keys = std::views::keys(by_event);
  std::vector<machine::EventId> order(keys.begin(), keys.end());
  std::ranges::sort(order, {}, [&](machine::EventId id) -> const Event& { return events_[id]; });
  std::map<ProbeId, Shown> by_probe;
  for (const machine::EventId event : order) {
    std::vector<std::size_t>& by = by_event[event];
    Shown& shown = by_probe[events_[event].probe];
    shown.rows.push_back(events_[event].row);
    shown.events.push_back(event);
    shown.by.push_back(std::move(by));
  }
  return by_probe;
}

std::vector<Candidate> Selection::choose(std::vector<Candidate> candidates) const {
  const std::map<ProbeId, Shown> shown = index(candidates);
  std::vector<Need> needs;
  for (const std::size_t wanted : wanted_) {
    const Shown& here = shown.at(requirements_[wanted].probe);
    Need& need = needs.emplace_back();
    for (const logic::Witness& witness : logic::witnesses(requirements_[wanted], here.rows, kMaxWitnesses)) {
      Alternative& alternative = need.emplace_back();
      for (const std::size_t row : witness) alternative.push_back(here.by[row]);
    }
    keep_cheapest(
        need, [&](std::size_t index) { return cost_of(candidates[index], requirements_[wanted].function); });
  }
  if (!candidates.empty() && candidates.back().is_given()) needs.push_back({{{candidates.size() - 1}}});
  std::vector<std::size_t> indices = smallest_cover(needs, greedy_cover(needs, candidates.size()), 1);
  std::ranges::sort(indices);
  std::vector<Candidate> chosen;
  chosen.reserve(indices.size());
  for (const std::size_t index : indices) chosen.push_back(std::move(candidates[index]));
  return chosen;
}

std::vector<Candidate> Selection::prune(std::vector<Candidate> candidates) const {
  std::ranges::sort(candidates, {}, [](const Candidate& one) {
    return std::tie(one.is_reserve, one.ends_abruptly, one.rank, one.plan);
  });
  std::map<ProbeId, Shown> shown = index(candidates);
  std::multimap<ProbeId, std::size_t> at_probe;
  for (const std::size_t wanted : wanted_) at_probe.emplace(requirements_[wanted].probe, wanted);

  // A requirement is looked at again only when a row of its last witness goes.
  std::map<std::size_t, logic::Witness> witness_of;
  const auto is_needed_at = [&](ProbeId probe, std::size_t candidate) {
    const Shown& here = shown[probe];
    const auto stays = [&](std::size_t row) {
      return here.by[row].size() > 1 || (here.by[row].size() == 1 && here.by[row][0] != candidate);
    };
    std::vector<std::size_t> numbers;
    std::vector<Row> others;
    for (auto [entry, end] = at_probe.equal_range(probe); entry != end; ++entry) {
      logic::Witness& witness = witness_of[entry->second];
      if (!witness.empty() && std::ranges::all_of(witness, stays)) continue;
      for (std::size_t row = numbers.empty() ? 0 : here.rows.size(); row < here.rows.size(); ++row) {
        if (!stays(row)) continue;
        numbers.push_back(row);
        others.push_back(here.rows[row]);
      }
      const std::vector<logic::Witness> found = logic::witnesses(requirements_[entry->second], others, 1);
      if (found.empty()) return true;
      witness = found.front();
      for (std::size_t& row : witness) row = numbers[row];
    }
    return false;
  };
  for (const auto& [probe, wanted] : at_probe) {
    const std::vector<logic::Witness> found = logic::witnesses(requirements_[wanted], shown[probe].rows, 1);
    if (!found.empty()) witness_of[wanted] = found.front();
  }

  for (std::size_t candidate = candidates.size(); candidate-- > 0;) {
    if (candidates[candidate].is_given() || candidates[candidate].earlier != nullptr ||
        candidates[candidate].detects)
      continue;
    std::set<ProbeId> probes;
    for (const machine::EventId event : candidates[candidate].events) probes.insert(events_[event].probe);
    if (std::ranges::any_of(probes, [&](ProbeId probe) { return is_needed_at(probe, candidate); })) continue;
    for (const ProbeId probe : probes) {
      for (std::vector<std::size_t>& by : shown[probe].by) std::erase(by, candidate);
    }
    candidates.erase(candidates.begin() + static_cast<std::ptrdiff_t>(candidate));
  }
  return candidates;
}

std::map<std::size_t, std::vector<Selection::Use>> Selection::assign(
    const std::vector<Candidate>& candidates) const {
  const std::map<ProbeId, Shown> shown = index(candidates);
  std::map<std::size_t, std::vector<Use>> uses;
  for (const std::size_t wanted : wanted_) {
    const Requirement& requirement = requirements_[wanted];
    const Shown& here = shown.at(requirement.probe);
    // The best witness is the oldest, then the least contrived, and then one that calls the function itself.
    const auto cost = [&](std::size_t index) {
      return std::tuple(candidates[index].generation(), cost_of(candidates[index], requirement.function),
                        !candidates[index].is_given() &&
                            function_index_.unit().subject_of(candidates[index].plan.calls.back().function) !=
                                requirement.function);
    };
    // Of pairs that are as good, one whose tests assert different things comes first.
    using Cost = decltype(cost(0));
    std::optional<std::tuple<Cost, bool, Cost>> least;
    for (const logic::Witness& witness : logic::witnesses(requirement, here.rows, kMaxWitnesses)) {
      const auto offer = [&](std::size_t first, std::size_t second) {
        const bool are_alike = first != second && !candidates[first].outcome.empty() &&
                               candidates[first].outcome == candidates[second].outcome;
        const std::tuple own(std::max(cost(first), cost(second)), are_alike,
                             std::min(cost(first), cost(second)));
        if (least && own >= *least) return;
        least = own;
        uses[wanted] = {{first, here.events[witness.front()]}};
        if (witness.size() == 2) uses[wanted].push_back({second, here.events[witness.back()]});
      };
      const std::size_t first = std::ranges::min(here.by[witness.front()], {}, cost);
      const std::size_t second = std::ranges::min(here.by[witness.back()], {}, cost);
      offer(first, second);
      if (witness.size() == 1 || !std::get<bool>(*least)) continue;
      for (const std::size_t other : here.by[witness.front()]) offer(other, second);
      for (const std::size_t other : here.by[witness.back()]) offer(first, other);
    }
  }
  return uses;
}

}  // namespace logicov::solver
