// The watches of one function as a tree of steps, in which those that start alike share their start.
// `monitor_step.h` matches a run against it.
#pragma once

#include <span>

#include <functional>

#include "logic/graph/monitor_step.h"
#include "model/unit.h"

namespace logicov::logic {

class Monitor {
 public:
  using Tick = MonitorTick;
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

  /// As `monitor_step.h` reads it. `number_for` gives what is reported for each watch that is met.
  [[nodiscard]] std::vector<MonitorWord> table(const Unit& unit,
                                               const std::function<MonitorWord(ProbeId)>& number_for) const;

  /// How many ticks a call must keep. They need no clearing, since ticks only grow.
  [[nodiscard]] std::size_t state_size() const { return kMonitorPassed + points() + branches_.size(); }
  static void start(Tick* state, Tick now) { monitor_start(state, now); }

  /// Calls `report` for each watch that is met. `carries` tells whether a use reads what a definition wrote.
  template <class Carries, class Report>
  void match(Tick* state, Tick now, PointId point, Carries carries, Report report) const {
    using Callbacks = std::pair<Carries&, Report&>;
    Callbacks callbacks{carries, report};
    monitor_match(
        table_.data(), state, now, local(point), &callbacks,
        [](void* context, MonitorWord definition) -> int {
          return static_cast<Callbacks*>(context)->first(PointId{definition});
        },
        [](void* context, MonitorWord probe) { static_cast<Callbacks*>(context)->second(ProbeId{probe}); });
  }

  /// Comes after `match`.
  void pass(Tick* state, Tick now, PointId point) const {
    monitor_pass(table_.data(), state, now, local(point));
  }

 private:
  std::uint32_t first_point_ = 0;
  std::vector<Branch> branches_;
  std::vector<std::vector<std::uint32_t>> at_point_;
  std::vector<MonitorWord> table_;  ///< It reports the watches' probes.
};

Table<FunctionId, Monitor> monitors_of(const Unit& unit);

}  // namespace logicov::logic
