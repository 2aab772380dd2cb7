#include "machine/plan/objects.h"

#include <map>
#include "machine/plan/editing.h"

namespace logicov::machine {

std::vector<FunctionId> makers_of(const Unit& unit, TypeId pointer) {
  std::vector<FunctionId> makers;
  std::ranges::copy_if(unit.functions.ids(), std::back_inserter(makers), [&](FunctionId id) {
    return unit.functions[id].adapter && !unit.functions[id].adapter->only_checks &&
           unit.result_of(id) == pointer;
  });
  return makers;
}

std::vector<FunctionId> makers_for(const Unit& unit, FunctionId function, std::size_t index) {
  std::vector<FunctionId> makers = makers_of(unit, unit.functions[function].parameters[index].type);
  std::erase_if(makers, [&](FunctionId maker) { return !can_pass_result(unit, maker, function, index); });
  return makers;
}

std::vector<Value> objects_before(const Unit& unit, const Plan& plan, std::size_t position,
                                  std::size_t argument) {
  const FunctionId function = plan.calls[position].function;
  std::vector<Value> objects;
  for (std::size_t call = 0; call < position; ++call) {
    const FunctionId maker = plan.calls[call].function;
    if (unit.result_of(maker) == unit.functions[function].parameters[argument].type &&
        can_pass_result(unit, maker, function, argument))
      objects.push_back(Value::result(call));
  }
  return objects;
}

void insert_maker(Plan& plan, const Unit& unit, std::size_t position, std::size_t argument,
                  FunctionId maker) {
  insert_call(plan, unit, position, maker);
  plan.calls[position + 1].arguments[argument] = Value::result(position);
}

std::optional<Value> insert_history(Plan& plan, std::size_t position, const Plan& donor, std::size_t maker,
                                    std::size_t end) {
  std::vector<bool> is_needed(end);
  for (std::size_t call = end; call-- > 0;) {
    const std::vector<Value>& arguments = donor.calls[call].arguments;
    if (call == maker || (!arguments.empty() && arguments.front() == Value::result(maker)))
      is_needed[call] = true;
    for (const Value& argument : arguments) {
      if (is_needed[call] && argument.kind == Value::Kind::result) is_needed[argument.target] = true;
    }
  }
  const auto number_of = [&](std::size_t call) {
    return position +
           std::count(is_needed.begin(), is_needed.begin() + static_cast<std::ptrdiff_t>(call), true);
  };
  const std::size_t count = number_of(end) - position;
  if (plan.calls.size() + count > kMaxCalls) return std::nullopt;

  Plan part{.objects = donor.objects};
  for (std::size_t call = 0; call < end; ++call) {
    if (is_needed[call]) part.calls.push_back(donor.calls[call]);
  }
  for (Object& object : part.objects) object.global.reset();
  for_each_value(part, [&](Value& value) {
    if (value.kind == Value::Kind::object)
      value = donor.objects[value.target].global
                  ? Value{}
                  : Value::object(plan.objects.size() + value.target, value.bits);
    if (value.kind == Value::Kind::result)
      value =
          value.target < end && is_needed[value.target] ? Value::result(number_of(value.target)) : Value{};
  });
  for_each_value(plan, [&](Value& value) {
    value.target += value.kind == Value::Kind::result && value.target >= position ? count : 0;
  });
  std::ranges::move(part.objects, std::back_inserter(plan.objects));
  plan.calls.insert(plan.calls.begin() + static_cast<std::ptrdiff_t>(position), part.calls.begin(),
                    part.calls.end());
  tidy(plan);
  return Value::result(number_of(maker));
}

bool copy_calls(Plan& plan, const Unit& unit, std::size_t begin, std::size_t end) {
  const std::size_t count = end - begin;
  if (plan.calls.size() + count > kMaxCalls) return false;
  const Plan original = plan;
  for_each_value(plan, [&](Value& value) {
    value.target += value.kind == Value::Kind::result && value.target >= end ? count : 0;
  });
  for (std::size_t index = begin; index < end; ++index) {
    Call call = original.calls[index];
    std::map<std::uint32_t, std::uint32_t> copies;
    for (Value& argument : call.arguments) {
      if (argument.kind == Value::Kind::result && argument.target >= begin) argument.target += count;
      if (argument.kind != Value::Kind::object || original.objects[argument.target].global) continue;
      const Type& element = unit.types[original.objects[argument.target].element];
      if (!element.is_number() && !element.is_mirror) continue;
      if (!copies.contains(argument.target))
        copies[argument.target] = copy_of_object(original, argument, plan).target;
      argument.target = copies[argument.target];
    }
    plan.calls.insert(plan.calls.begin() + static_cast<std::ptrdiff_t>(index + count), std::move(call));
  }
  return true;
}

std::vector<FunctionId> siblings_of(const Unit& unit, FunctionId adapter) {
  std::vector<FunctionId> siblings = makers_of(unit, unit.result_of(adapter));
  std::erase_if(siblings, [&](FunctionId id) {
    return id == adapter || unit.subject_of(id) != unit.subject_of(adapter);
  });
  return siblings;
}

void replace_callee(Plan& plan, const Unit& unit, std::size_t position, FunctionId sibling) {
  const Call old = plan.calls[position];
  const std::vector<Parameter>& known = unit.functions[old.function].parameters;
  Call call{.function = sibling};
  auto next = known.begin();
  for (const Parameter& parameter : unit.functions[sibling].parameters) {
    const auto same = std::ranges::find(next, known.end(), parameter.type, &Parameter::type);
    if (same != known.end()) next = same + 1;
    call.arguments.push_back(same != known.end()
                                 ? old.arguments[same - known.begin()]
                                 : new_value(plan, unit, parameter.type, parameter.least_count));
  }
  plan.calls[position] = std::move(call);
}

void drop_idle_makers(Plan& plan, const Unit& unit) {
  for (std::size_t call = plan.calls.size() - 1; call-- > 0;) {
    const std::optional<Adapter>& adapter = unit.functions[plan.calls[call].function].adapter;
    if (adapter && adapter->is_constructor && !adapter->is_console && !is_result_used(plan, call))
      remove_call(plan, unit, call);
  }
}

}  // namespace logicov::machine
