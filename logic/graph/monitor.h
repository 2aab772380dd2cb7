// The watches of one function as a tree of steps, in which those that start alike share their start.
//
// A run gives each point a tick, and remembers when each point was last passed and each step last matched. A
// step matches if its parent has, and nothing that it rules out has been passed since. `measure/runtime.c`
// does the same on a real machine.
#pragma once

#include <span>

#include "model/unit.h"

namespace logicov::logic {

class Monitor {
 public:
  using Tick = std::uint64_t;
  static constexpr std::uint32_t kRoot = ~0U;

  struct Branch {
    Watch::Step step;
    std::uint32_t parent = kRoot;
    std::vector<ProbeId> probes;  ///< Of the watches that end here.
  };

  Monitor() = default;
  Monitor(const Unit& unit, FunctionId function, std::span<const Watch* const> watches);

  [[nodiscard]] const std::vector<Branch>& branches() const { return branches_; }
  /// Counted from the function's first point.
  [[nodiscard]] std::uint32_t local(PointId point) const { return index_of(point) - first_point_; }
  [[nodiscard]] std::size_t points() const { return at_point_.size(); }
  /// Children come before their parents.
  [[nodiscard]] const std::vector<std::uint32_t>& branches_at(PointId point) const {
    return at_point_[local(point)];
  }

  /// How many ticks a call must keep. They need no clearing, since ticks only grow.
  [[nodiscard]] std::size_t state_size() const { return kPoints + points() + branches_.size(); }
  void start(Tick* state, Tick now) const { state[kStart] = state[kLastNode] = now; }

  /// Calls `report` for each watch that is met. `carries` tells whether a use reads what a definition wrote.
  template <class Carries, class Report>
  void match(Tick* state, Tick now, PointId point, Carries carries, Report report) const {
    Tick* const passed = state + kPoints;
    Tick* const matched = passed + points();
    for (const std::uint32_t index : branches_at(point)) {
      const auto& [step, parent, probes] = branches_[index];
      const Tick since = parent == kRoot ? now : matched[parent];
      if (since < state[kStart] || (step.is_next && state[kLastNode] > since)) continue;
      if (!step.after.empty() && std::ranges::none_of(step.after, [&](PointId node) {
            return passed[local(node)] == state[kLastNode];
          }))
        continue;
      if (std::ranges::any_of(step.barred, [&](PointId other) { return passed[local(other)] > since; }) ||
          (step.carries && !carries(*step.carries)))
        continue;
      matched[index] = now;
      std::ranges::for_each(probes, report);
    }
  }

  /// Comes after `match`.
  void pass(Tick* state, Tick now, PointId point, bool is_node) const {
    state[kPoints + local(point)] = now;
    if (is_node) state[kLastNode] = now;
  }

 private:
  static constexpr std::size_t kStart = 0;
  static constexpr std::size_t kLastNode = 1;
  static constexpr std::size_t kPoints = 2;

  std::uint32_t first_point_ = 0;
  std::vector<Branch> branches_;
  std::vector<std::vector<std::uint32_t>> at_point_;
};

Table<FunctionId, Monitor> monitors_of(const Unit& unit);

}  // namespace logicov::logic
