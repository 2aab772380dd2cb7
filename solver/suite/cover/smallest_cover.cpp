#include "solver/suite/cover/smallest_cover.h"

#include <algorithm>

#include "solver/suite/cover/searches.h"

namespace logicov::solver {
namespace {

using cover::Index;
using cover::Indices;

constexpr std::size_t kStepsPerEffort = 8'000'000;

/// `members`, with candidates added until it is a cover and then removed while it stays one.
Indices tidied(const cover::Instance& instance, const Indices& members) {
  cover::Work uncounted(0);
  cover::Selection selection(instance, members, uncounted);
  while (!selection.is_cover()) {
    const auto& pair = instance.pairs[instance.needs[selection.open_needs().front()].front()];
    selection.add(instance.choices[selection.is_hit(pair.first) ? pair.second : pair.first].front());
  }
  const Indices all = selection.members();
  for (auto member = all.rbegin(); member != all.rend(); ++member) {
    if (selection.remove(*member) != 0) selection.add(*member);
  }
  return selection.members();
}

}  // namespace

Cover search_cover(const std::vector<Need>& needs, const std::vector<std::size_t>& start, unsigned effort,
                   std::size_t floor) {
  cover::Instance instance(needs);
  const Indices first = tidied(instance, instance.candidates_named(start));
  const std::size_t steps = kStepsPerEffort * effort;

  cover::Work for_dropping(steps / 2);
  const Indices stand_in = instance.drop_dominated(for_dropping);
  Indices best;
  for (const Index member : first) best.push_back(stand_in[member]);
  best = tidied(instance, best);

  // Most instances end within the first short round, and a good cover lets the last round prune.
  for (const std::size_t share : {steps / 32, steps}) {
    floor = cover::branch_and_bound(instance, best, floor, cover::Work(share / 8));
    if (best.size() > floor) cover::swap_candidates(instance, best, floor, cover::Work(share));
  }
  floor = cover::branch_and_bound(instance, best, floor, cover::Work(steps));

  best = tidied(instance, best);
  Cover result{.lower_bound = floor};
  for (const Index member : best.size() < first.size() ? best : first) {
    result.chosen.push_back(instance.names[member]);
  }
  std::ranges::sort(result.chosen);
  return result;
}

std::vector<std::size_t> smallest_cover(const std::vector<Need>& needs, std::vector<std::size_t> start,
                                        unsigned effort) {
  start = search_cover(needs, start, effort).chosen;
  return start;
}

}  // namespace logicov::solver
