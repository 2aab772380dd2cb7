#include "logic/graph/monitor.h"

namespace logicov::logic {

Monitor::Monitor(const Unit& unit, FunctionId function, std::span<const Watch* const> watches)
    : first_point_(index_of(unit.functions[function].graph.nodes.front().point)),
      at_point_(std::ranges::distance(unit.points_of(function))) {
  std::map<std::pair<std::uint32_t, Watch::Step>, std::uint32_t> known;
  for (const Watch* watch : watches) {
    std::uint32_t parent = kRoot;
    for (const Watch::Step& step : watch->steps) {
      const auto [entry, is_new] = known.try_emplace({parent, step}, branches_.size());
      if (is_new) branches_.push_back({step, parent});
      parent = entry->second;
    }
    if (parent != kRoot) branches_[parent].probes.push_back(watch->probe);
  }
  for (std::size_t index = branches_.size(); index-- > 0;) {
    for (const PointId point : branches_[index].step.points) at_point_[local(point)].push_back(index);
  }
}

Table<FunctionId, Monitor> monitors_of(const Unit& unit) {
  Table<FunctionId, std::vector<const Watch*>> watches(unit.functions.size());
  for (const Watch& watch : unit.watches) watches[unit.probes[watch.probe].function].push_back(&watch);
  Table<FunctionId, Monitor> monitors;
  for (const FunctionId id : unit.functions.ids())
    monitors.add(unit.functions[id].graph.nodes.empty() ? Monitor() : Monitor(unit, id, watches[id]));
  return monitors;
}

}  // namespace logicov::logic
