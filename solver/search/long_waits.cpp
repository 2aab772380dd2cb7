#include "solver/search/long_waits.h"

#include <boost/container_hash/hash.hpp>
#include <map>

namespace logicov::solver {
namespace {

constexpr std::uint64_t kSampleSteps = 20'000;
/// Enough for a count of a million.
constexpr std::uint64_t kMaxWaitSteps = 40'000'000;
constexpr std::uint32_t kMinReads = 16;

bool is_polling(const machine::Run& run) {
  return std::ranges::any_of(run.stubs, [&](const machine::StubUse& use) {
    return use.stub == run.last_read && std::max(use.reads, use.calls) >= kMinReads;
  });
}

}  // namespace

bool LongWaits::is_worth_trying(const Target& target, const machine::Run& run,
                                std::uint64_t steps_of_search) {
  if (!run.fault || run.fault->cause != FaultCause::step_limit ||
      steps_ > kMaxWaitSteps + steps_of_search / 3 || (target.is_host() && !is_polling(run)))
    return false;
  std::size_t hash = 0;
  for (const machine::EventId event : run.events) boost::hash_combine(hash, index_of(event));
  return tried_.insert(hash).second;
}

std::uint64_t LongWaits::steps_to_end(machine::Machine& machine, const Plan& plan) {
  const auto distances_after = [&](std::uint64_t steps) {
    const machine::Run& run = machine.run(plan, {.step_limit = steps, .confirms = false});
    steps_ += run.steps;
    std::map<std::uint32_t, std::uint64_t> distances;
    for (const std::uint32_t site : run.distances.touched()) distances[site] = run.distances[site];
    return distances;
  };
  const std::map<std::uint32_t, std::uint64_t> early = distances_after(kSampleSteps);
  std::uint64_t least = 0;
  for (const auto& [site, distance] : distances_after(2 * kSampleSteps)) {
    const auto before = early.find(site);
    if (before == early.end() || distance == 0 || before->second <= distance) continue;
    const std::uint64_t samples = (distance / (before->second - distance)) + 3;
    if (samples <= kMaxWaitSteps / kSampleSteps && (least == 0 || samples < least)) least = samples;
  }
  // A driver often waits once more as it cleans up.
  const std::uint64_t steps = least * kSampleSteps * 9 / 4;
  steps_ += steps;
  return steps;
}

}  // namespace logicov::solver
