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
  table_ = table(unit, index_of<ProbeId>);
}

std::vector<MonitorWord> Monitor::table(const Unit& unit,
                                        const std::function<MonitorWord(ProbeId)>& number_for) const {
  std::vector<MonitorWord> words(kMonitorEntries + points());
  words[kMonitorPoints] = points();
  words[kMonitorFirstPoint] = first_point_;
  const auto add_list = [&](const auto& items, const auto& number_of) {
    words.push_back(items.size());
    for (const auto item : items) words.push_back(number_of(item));
  };
  const auto local_point = [&](PointId point) { return local(point); };

  std::vector<MonitorWord> starts;
  for (const auto& [step, parent, probes] : branches_) {
    const auto index = static_cast<MonitorWord>(starts.size());
    starts.push_back(words.size());
    words.insert(words.end(),
                 {index, parent + 1, step.is_next, step.carries ? index_of(*step.carries) + 1 : 0});
    add_list(step.after, local_point);
    add_list(step.barred, local_point);
    add_list(probes, number_for);
  }
  for (std::uint32_t point = 0; point < points(); ++point) {
    words[kMonitorEntries + point] = words.size();
    const FlowPoint::Kind kind = unit.points[PointId{first_point_ + point}].kind;
    words.push_back(kind == FlowPoint::Kind::node         ? kMonitorNode
                    : kind == FlowPoint::Kind::definition ? kMonitorDefinition
                                                          : kMonitorOtherPoint);
    add_list(at_point_[point], [&](std::uint32_t branch) { return starts[branch]; });
  }
  return words;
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
