#include "emit/tests/plan_variables.h"

#include <algorithm>

#include "emit/tests/plan_queries.h"

namespace logicov::emit {

PlanVariables::PlanVariables(const Names& names, const Test& test) : pool_(names.pool()) {
  for (const Storage storage : storage_of_objects(names.unit(), test)) objects_.push_back({"", storage});
  name_objects(names, test.plan);
  name_results(names.unit(), test.plan);
  name_arguments(names.unit(), test.plan);
}

/// An object is named after the first parameter, field or stub that leads to it.
void PlanVariables::name_objects(const Names& names, const Plan& plan) {
  const Unit& unit = names.unit();
  std::vector<std::size_t> named;
  const auto name = [&](const Value& value, const std::string& wanted) {
    if (value.kind != Value::Kind::object || !objects_[value.target].name.empty()) return;
    ObjectVariable& object = objects_[value.target];
    const bool is_declared = object.storage != Storage::literal && object.storage != Storage::mirror;
    object.name = is_declared ? pool_.take(identifier(wanted)) : wanted;
    named.push_back(value.target);
  };
  for (std::size_t index = 0; index < objects_.size(); ++index) {
    if (!plan.objects[index].global) continue;
    objects_[index].name = names[*plan.objects[index].global];
    named.push_back(index);
  }
  for (const Call& call : plan.calls) {
    const std::vector<Parameter>& parameters = unit.functions[call.function].parameters;
    for (std::size_t index = 0; index < call.arguments.size(); ++index)
      name(call.arguments[index], index < parameters.size() ? parameters[index].name : "extra");
  }
  for (const Script& script : plan.scripts) {
    const std::string& stub = unit.functions[script.stub].name;
    const std::string stem = stub.substr(std::min(stub.find_first_not_of('_'), stub.size() - 1));
    for (const Answer& answer : script.answers) {
      name(answer.result, stem + "_result");
      for (const Answer::Write& write : answer.writes) name(write.cell.value, stem + "_output");
    }
  }
  for (std::size_t next = 0; next < named.size(); ++next) {
    const Object& object = plan.objects[named[next]];
    for (const Cell& cell : object.cells) {
      if (cell.value.kind != Value::Kind::object) continue;
      std::string field = objects_[named[next]].name + "_target";
      for (const Path::Step& step : path_to(unit.types, object.element, cell.place).steps)
        field = step.field.empty() ? field : step.field;
      name(cell.value, field);
    }
  }
  for (std::size_t index = 0; index < objects_.size(); ++index) name(Value::object(index), "unused");
}

/// A result is named after the last parameter that it is passed to.
void PlanVariables::name_results(const Unit& unit, const Plan& plan) {
  for (std::size_t call = 0; call < plan.calls.size(); ++call) {
    std::string name = "result";
    for (const Call& later : plan.calls) {
      const auto use = std::ranges::find(later.arguments, Value::result(call));
      if (use != later.arguments.end())
        name = unit.functions[later.function].parameters[use - later.arguments.begin()].name;
    }
    const Type& type = unit.types[unit.result_of(plan.calls[call].function)];
    const Adapter* adapter = adapter_of(unit, plan.calls[call]);
    if (adapter != nullptr && adapter->is_console) name = "console";
    const bool is_nothing = adapter != nullptr && type.kind == TypeKind::nothing && !adapter->result;
    results_.push_back((type.is_number() && !is_result_promised(unit, plan.calls[call])) || is_nothing
                           ? ""
                           : pool_.take(identifier(name)));
  }
}

void PlanVariables::name_arguments(const Unit& unit, const Plan& plan) {
  for (std::size_t call = 0; call < plan.calls.size(); ++call) {
    const Adapter* adapter = adapter_of(unit, plan.calls[call]);
    if (adapter == nullptr) continue;
    const std::vector<Parameter>& parameters = unit.functions[plan.calls[call].function].parameters;
    for (std::size_t index = 0; index < parameters.size(); ++index) {
      if (adapter->arguments[index].is_named)
        arguments_[{call, index}] = pool_.take(identifier(parameters[index].name));
    }
  }
}

}  // namespace logicov::emit
