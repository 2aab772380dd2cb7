#include "machine/plan/objects.h"

#include "machine/plan/editing.h"

namespace logicov::machine {

std::vector<FunctionId> makers_of(const Unit& unit, TypeId pointer) {
  std::vector<FunctionId> makers;
  std::ranges::copy_if(unit.functions.ids(), std::back_inserter(makers), [&](FunctionId id) {
    return unit.functions[id].adapter && !unit.functions[id].adapter->only_checks && unit.result_of(id) == pointer;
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

void drop_idle_makers(Plan& plan, const Unit& unit) {
  for (std::size_t call = plan.calls.size() - 1; call-- > 0;) {
    const std::optional<Adapter>& adapter = unit.functions[plan.calls[call].function].adapter;
    if (adapter && adapter->is_constructor && !adapter->is_console && !is_result_used(plan, call)) remove_call(plan, unit, call);
  }
}

}  // namespace logicov::machine
