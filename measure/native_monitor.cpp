#include "measure/native_monitor.h"

namespace logicov::measure {

std::vector<std::uint32_t> table_of(const Unit& unit, FunctionId function, const logic::Monitor& monitor,
                                    const std::function<std::uint32_t(ProbeId)>& slot_for) {
  std::vector<std::uint32_t> table(2 + monitor.points());
  table[0] = monitor.points();
  table[1] = index_of(unit.functions[function].graph.nodes.front().point);
  const auto add_list = [&](const auto& items, const auto& number_of) {
    table.push_back(items.size());
    for (const auto item : items) table.push_back(number_of(item));
  };
  const auto local = [&](PointId point) { return monitor.local(point); };

  std::vector<std::uint32_t> starts;
  for (const auto& [step, parent, probes] : monitor.branches()) {
    const auto index = static_cast<std::uint32_t>(starts.size());
    starts.push_back(table.size());
    table.insert(table.end(),
                 {index, parent + 1, step.is_next, step.carries ? index_of(*step.carries) + 1 : 0});
    add_list(step.after, local);
    add_list(step.barred, local);
    add_list(probes, slot_for);
  }
  for (const PointId point : unit.points_of(function)) {
    table[2 + local(point)] = table.size();
    const FlowPoint::Kind kind = unit.points[point].kind;
    table.push_back(kind == FlowPoint::Kind::node ? 1 : kind == FlowPoint::Kind::definition ? 2 : 0);
    add_list(monitor.branches_at(point), [&](std::uint32_t branch) { return starts[branch]; });
  }
  return table;
}

}  // namespace logicov::measure
