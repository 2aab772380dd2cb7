#include "emit/tests/plan_queries.h"

#include <algorithm>

#include "emit/tests/printers/printer.h"

namespace logicov::emit {

const Adapter* adapter_of(const Unit& unit, const Call& call) {
  const std::optional<Adapter>& adapter = unit.functions[call.function].adapter;
  return adapter ? &*adapter : nullptr;
}

Place argument_place(const Unit& unit, const Call& call, std::size_t index) {
  const std::vector<Parameter>& parameters = unit.functions[call.function].parameters;
  const TypeId type =
      index < parameters.size() ? parameters[index].type : call.extra_types[index - parameters.size()];
  return {0, unit.types[type].width, type};
}

std::string characters_of(const Object& object) {
  std::string text(object.cells.empty() ? 0 : object.cells.back().place.end_byte(), '\0');
  for (const Cell& cell : object.cells) text[cell.place.first_byte()] = static_cast<char>(cell.value.bits);
  return text;
}

bool is_over_aligned(const Test& test, std::size_t object) {
  return object < test.over_aligned.size() && test.over_aligned[object];
}

bool is_mocked(const Unit& unit, FunctionId stub, Framework framework) {
  const StandIn* stand_in = unit.stand_in_for(stub);
  return printer_for(framework).traits().has_mocks && stand_in != nullptr && !stand_in->mock.empty() &&
         !stand_in->method.starts_with("operator");
}

bool has_inside(const Types& types, TypeId id, bool (*test)(const Type&)) {
  const Type& type = types[id];
  return test(type) || (type.kind == TypeKind::array && has_inside(types, type.target, test)) ||
         std::ranges::any_of(type.fields,
                             [&](const Field& field) { return has_inside(types, field.type, test); });
}

std::vector<const ContractCheck*> written_promises_of(const Unit& unit, const Call& call) {
  std::vector<const ContractCheck*> promises;
  for (const ContractCheck& check : unit.contracts) {
    if (check.is_promise() && check.subject == unit.subject_of(call.function) && !check.pattern.empty())
      promises.push_back(&check);
  }
  return promises;
}

bool is_result_promised(const Unit& unit, const Call& call) {
  return std::ranges::any_of(written_promises_of(unit, call), [](const ContractCheck* promise) {
    return promise->pattern.find('$' + std::to_string(promise->operands)) != std::string::npos;
  });
}

}  // namespace logicov::emit
