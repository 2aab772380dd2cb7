#include "machine/plan/editing.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include "machine/ir/address.h"
#include "model/conventions.h"

namespace logicov::machine {

std::size_t object_for(Plan& plan, const Unit& unit, GlobalId global) {
  if (const std::optional<std::size_t> known = plan.object_of(global)) return *known;
  plan.objects.push_back({.element = unit.globals[global].type, .global = global});
  return plan.objects.size() - 1;
}

Answer& answer_for(Plan& plan, FunctionId stub, std::size_t index) {
  auto script = std::ranges::lower_bound(plan.scripts, stub, {}, &Script::stub);
  if (script == plan.scripts.end() || script->stub != stub)
    script = plan.scripts.insert(script, {stub, {Answer{}}});
  if (index >= script->answers.size()) script->answers.resize(index + 1, Answer(script->answers.back()));
  return script->answers[index];
}

Value new_value(Plan& plan, const Unit& unit, TypeId type, std::uint64_t count) {
  if (is_function_pointer(unit.types, type)) {
    const auto callback = std::ranges::find_if(unit.functions, [&](const Function& function) {
      return function.is_callback && function.type == unit.types[type].target;
    });
    return Value::function(static_cast<FunctionId>(callback - unit.functions.begin()));
  }
  const TypeKind kind = unit.types[type].kind;
  if ((kind != TypeKind::pointer && kind != TypeKind::record) || points_to_class(unit.types, type)) return {};
  const TypeId element = kind == TypeKind::pointer ? pointee_of(unit.types, type) : type;
  count = std::clamp<std::uint64_t>(kMaxObjectBytes / unit.types[element].size, 1, count);
  plan.objects.push_back({.element = element, .count = static_cast<std::uint32_t>(count)});
  return Value::object(plan.objects.size() - 1);
}

Value new_value(Plan& plan, const Unit& unit, const Slot& slot) {
  if (slot.kind == Slot::Kind::result && unit.tests_track_heap() &&
      allocates(unit.types, unit.functions[static_cast<FunctionId>(slot.owner)].type))
    return {.kind = Value::Kind::block};
  return new_value(plan, unit, slot.place.type);
}

Value copy_of_object(const Plan& donor, const Value& value, Plan& plan) {
  std::map<std::uint32_t, std::size_t> copies;
  const std::function<Value(const Value&)> copy = [&](const Value& original) {
    if (original.kind == Value::Kind::result) return Value{};
    if (original.kind != Value::Kind::object) return original;
    if (donor.objects[original.target].global) return Value{};
    const auto [entry, is_new] = copies.try_emplace(original.target, plan.objects.size());
    if (is_new) {
      plan.objects.emplace_back();
      Object object = donor.objects[original.target];
      for (Cell& cell : object.cells) cell.value = copy(cell.value);
      plan.objects[entry->second] = std::move(object);
    }
    return Value::object(entry->second, original.bits);
  };
  return copy(value);
}

std::optional<std::string> obstacle_to_calling(const Unit& unit, FunctionId function) {
  if (unit.is_called_through_adapters() && !unit.functions[function].adapter) {
    const std::string& obstacle = unit.functions[function].obstacle;
    return obstacle.empty() ? "a test cannot write a call of it" : obstacle;
  }
  const auto is_beyond_us = [&](TypeId id) { return unit.types[id].kind == TypeKind::opaque; };
  for (const Parameter& parameter : unit.functions[function].parameters) {
    if (is_beyond_us(parameter.type))
      return fmt::format("a test cannot build the parameter `{}`", parameter.name);
  }
  if (is_beyond_us(unit.result_of(function))) return "a test cannot take the function's result";
  return std::nullopt;
}

void insert_call(Plan& plan, const Unit& unit, std::size_t position, FunctionId function) {
  for_each_value(plan, [&](Value& value) {
    value.target += value.kind == Value::Kind::result && value.target >= position ? 1 : 0;
  });
  Call call{.function = function};
  for (const Parameter& parameter : unit.functions[function].parameters) {
    // A range starts empty, at the start of its array.
    call.arguments.push_back(ends_range(unit, unit.functions[function], call.arguments.size())
                                 ? Value(call.arguments.back())
                                 : new_value(plan, unit, parameter.type, parameter.least_count));
  }
  plan.calls.insert(plan.calls.begin() + static_cast<std::ptrdiff_t>(position), std::move(call));
}

void remove_call(Plan& plan, const Unit& unit, std::size_t position) {
  const Value replacement = new_value(plan, unit, unit.result_of(plan.calls[position].function));
  plan.calls.erase(plan.calls.begin() + static_cast<std::ptrdiff_t>(position));
  for_each_value(plan, [&](Value& value) {
    if (value.kind != Value::Kind::result || value.target < position) return;
    value = value.target == position ? replacement : Value::result(value.target - 1);
  });
}

bool resize_object(Plan& plan, const Types& types, std::size_t index, std::uint64_t count) {
  Object& object = plan.objects[index];
  const std::uint64_t size = count * types[object.element].size;
  if (object.global || count == 0 || (size > kMaxObjectBytes && count > 1)) return false;
  object.count = count;
  std::erase_if(object.cells, [&](const Cell& cell) { return cell.place.end_byte() > size; });
  for_each_value(plan, [&](Value& value) {
    if (value.kind == Value::Kind::object && value.target == index)
      value.bits = std::min<Word>(value.bits, size);
  });
  return true;
}

bool shift_elements(Plan& plan, const Types& types, std::size_t index, std::uint64_t at, std::int64_t count) {
  Object& object = plan.objects[index];
  const std::uint64_t size = types[object.element].size;
  const std::int64_t total = object.count + count;
  const std::uint64_t end = at + std::max<std::int64_t>(-count, 0);
  if (object.global || flexible_member(types, object.element) || total < 1 || end > object.count ||
      total * size > kMaxObjectBytes)
    return false;
  object.count = total;
  std::erase_if(object.cells, [&](const Cell& cell) {
    return cell.place.first_byte() >= at * size && cell.place.first_byte() < end * size;
  });
  for (Cell& cell : object.cells) {
    if (cell.place.first_byte() >= at * size) cell.place.bit_offset += count * size * 8;
  }
  for_each_value(plan, [&](Value& value) {
    if (value.kind != Value::Kind::object || value.target != index || value.bits <= at * size) return;
    value.bits = std::max<std::int64_t>(static_cast<std::int64_t>(value.bits + count * size), at * size);
  });
  return true;
}

namespace {

/// In the mirror of a sequence, the size comes right after the pointer to the items.
void shift_sequence(Plan& plan, const Unit& unit, std::size_t items, std::uint64_t at, std::int64_t count) {
  for (Object& holder : plan.objects) {
    const auto pointer = std::ranges::find(holder.cells, Value::object(items), &Cell::value);
    if (pointer == holder.cells.end() || !unit.types[holder.element].is_mirror ||
        unit.types[pointer->place.type].target_is_const)
      continue;
    const Place place{pointer->place.bit_offset + pointer->place.width, 8, kByteType};
    const SignedWord size = holder.find(place) != nullptr ? holder.find(place)->value.bits : 0;
    if (size >= at) holder.set(place, Value::number(std::clamp<SignedWord>(size + count, at, 255)));
  }
}

}  // namespace

bool shift_with_length(Plan& plan, const Unit& unit, std::size_t object, std::uint64_t at,
                       std::int64_t count) {
  const std::uint64_t length = plan.objects[object].count;
  if (!shift_elements(plan, unit.types, object, at, count)) return false;
  if (!unit.forms.empty()) shift_sequence(plan, unit, object, at, count);
  for (std::size_t call = 0; call < plan.calls.size(); ++call) {
    const std::vector<Value>& arguments = plan.calls[call].arguments;
    for (std::size_t index = 1; index < arguments.size(); ++index) {
      if (arguments[index - 1].kind != Value::Kind::object || arguments[index - 1].target != object) continue;
      const Slot slot = Slot::argument(unit, plan, call, index);
      const Word value = arguments[index].bits;
      if (arguments[index] == arguments[index - 1] && count > 0 && value == at &&
          ends_range(unit, unit.functions[plan.calls[call].function], index))
        set_value(unit, plan, slot,
                  Value::object(object, count * unit.types[plan.objects[object].element].size));
      if (unit.types[slot.place.type].may_be_size() && value >= at && value <= length)
        set_value(unit, plan, slot,
                  Value::number(std::max<SignedWord>(static_cast<SignedWord>(value) + count, at)));
    }
  }
  return true;
}

std::string text_in(const Object& object) {
  std::string text;
  for (const Cell& cell : object.cells) {
    if (cell.place.first_byte() != text.size() || cell.value.is_zero()) break;
    text += static_cast<char>(cell.value.bits);
  }
  return text;
}

bool set_text(Plan& plan, const Unit& unit, std::size_t object, std::string_view text) {
  const auto old = static_cast<std::int64_t>(plan.objects[object].count) - 1;
  if (!shift_with_length(plan, unit, object, 0, -old) ||
      !shift_with_length(plan, unit, object, 0, std::ssize(text)))
    return false;
  Object& array = plan.objects[object];
  array.cells.clear();
  for (std::size_t at = 0; at < text.size(); ++at)
    array.cells.push_back({{8 * at, 8, array.element}, Value::number(static_cast<unsigned char>(text[at]))});
  for (Call& call : plan.calls) {
    const Function& function = unit.functions[call.function];
    for (std::size_t index = 1; index < function.parameters.size(); ++index) {
      if (call.arguments[index - 1] != Value::object(object)) continue;
      const Parameter& next = function.parameters[index];
      if (ends_range(unit, function, index)) call.arguments[index] = Value::object(object, text.size());
      if (unit.types[next.type].kind == TypeKind::integer && names_a_length(next.name))
        call.arguments[index] = Value::number(text.size() & mask_of(unit.types[next.type].width));
    }
  }
  return true;
}

void tidy(Plan& plan) {
  // Objects are renumbered in the order in which they are reached.
  constexpr std::uint32_t kUnreached = ~0U;
  std::vector<Object> old = std::exchange(plan.objects, {});
  std::vector<std::uint32_t> renumbered(old.size(), kUnreached);
  std::vector<std::uint32_t> order;
  const auto reach = [&](Value& value) {
    if (value.kind != Value::Kind::object) return;
    if (renumbered[value.target] == kUnreached) {
      renumbered[value.target] = order.size();
      order.push_back(value.target);
    }
    value.target = renumbered[value.target];
  };
  for_each_value(plan, reach);
  for (std::size_t index = 0; index < old.size(); ++index) {
    Value self = Value::object(index);
    if (old[index].global && !(old[index].cells.empty() && old[index].asserted.empty())) reach(self);
  }
  while (plan.objects.size() < order.size()) {
    Object& object = plan.objects.emplace_back(std::move(old[order[plan.objects.size()]]));
    if (!object.global) std::erase_if(object.cells, [](const Cell& cell) { return cell.value.is_zero(); });
    for (Cell& cell : object.cells) reach(cell.value);
  }
}

}  // namespace logicov::machine
