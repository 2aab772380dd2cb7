#include "model/plan.h"

#include "model/unit.h"

#include <algorithm>

namespace logicov::inline model {
namespace {

/// The first cell that does not end before `place` starts.
template <class Cells>
auto first_reaching(Cells& cells, const Place& place) {
  return std::ranges::partition_point(
      cells, [&](const Cell& cell) { return cell.place.bit_offset + cell.place.width <= place.bit_offset; });
}

}  // namespace

const Cell* Object::find(const Place& place) const {
  const auto cell = first_reaching(cells, place);
  return cell != cells.end() && cell->place == place ? &*cell : nullptr;
}

void Object::set(const Place& place, Value value) {
  const auto first = first_reaching(cells, place);
  const auto last =
      std::find_if(first, cells.end(), [&](const Cell& cell) { return !cell.place.overlaps(place); });
  cells.insert(cells.erase(first, last), {place, value});
}

const Script* Plan::script_of(FunctionId stub) const {
  const auto script = std::ranges::find(scripts, stub, &Script::stub);
  return script == scripts.end() ? nullptr : &*script;
}

std::optional<std::size_t> Plan::object_of(GlobalId global) const {
  const auto object = std::ranges::find(objects, std::optional(global), &Object::global);
  if (object == objects.end()) return std::nullopt;
  return object - objects.begin();
}

bool can_add_mock(const Unit& unit, const Plan& plan, std::size_t position, FunctionId maker) {
  const std::string& mock = unit.functions[maker].adapter->mock;
  if (mock.empty()) return true;
  const auto is_made = [&](const std::string& name) {
    return std::ranges::any_of(std::span(plan.calls).first(position), [&](const Call& call) {
      return unit.functions[call.function].adapter->mock == name;
    });
  };
  const std::string& first = unit.mocks.at(mock).first;
  return !is_made(mock) && (first.empty() || is_made(first));
}

bool can_pass_result(const Unit& unit, FunctionId maker, FunctionId function, std::size_t index) {
  const std::optional<Adapter>& giver = unit.functions[maker].adapter;
  return !giver || !giver->gives_const || unit.functions[function].adapter->arguments[index].takes_const;
}

bool is_result_used(const Plan& plan, std::size_t call) {
  return std::ranges::any_of(plan.calls, [&](const Call& later) {
    return std::ranges::count(later.arguments, Value::result(call)) != 0;
  });
}

}  // namespace logicov::inline model
