#include "solver/search/blame.h"

#include <algorithm>
#include <set>

namespace logicov::solver {
namespace {

/// A pointer inside a literal is always null.
bool has_null_pointer(const Unit& unit, FormId id) {
  const Form& form = unit.forms[id];
  return form.kind == Form::Kind::optional
             ? form.parts.empty() || !form.maker.empty()
             : std::ranges::any_of(form.parts, [&](FormId part) { return has_null_pointer(unit, part); });
}

/// A test can pass an object of a class only if some call makes one. Else the pointer stays null.
bool passes_null_object(const Unit& unit, const Plan& plan) {
  const auto is_null_object = [&](TypeId type, const Value& value) {
    return value.is_zero() && points_to_class(unit.types, type);
  };
  return std::ranges::any_of(plan.calls, [&](const Call& call) {
    const Function& function = unit.functions[call.function];
    for (std::size_t index = 0; index < function.parameters.size(); ++index) {
      const TypeId type = function.parameters[index].type;
      // What an earlier call gave may be null too, and a caller would look first.
      const Value& argument = call.arguments[index];
      const std::optional<FormId> form = function.adapter->arguments[index].form;
      if (is_null_object(type, argument) || (form && has_null_pointer(unit, *form)) ||
          (argument.kind == Value::Kind::result && !function.adapter->arguments[index].is_reference &&
           unit.functions[plan.calls[argument.target].function].adapter->object_type.empty()))
        return true;
    }
    return function.adapter->pattern.find("nullptr") != std::string::npos;
  }) || std::ranges::any_of(plan.objects, [&](const Object& object) {
    return std::ranges::any_of(unit.types[object.element].fields,
                               [&](const Field& field) { return points_to_class(unit.types, field.type); });
  });
}

}  // namespace

bool is_callers_fault(const Unit& unit, const Plan& plan, const machine::Fault& fault) {
  if (unit.is_called_through_adapters() && fault.is_undefined_behaviour()) {
    const auto may_misuse = [&](const Call& call) { return unit.functions[call.function].adapter->may_misuse; };
    if (std::ranges::any_of(plan.calls, may_misuse) ||
        (fault.kind() == FaultKind::null_pointer && passes_null_object(unit, plan)))
      return true;
  }
  if (fault.kind() != FaultKind::lifetime) return fault.kind() == FaultKind::outside_input;
  std::set<std::uint32_t> objects;
  bool is_shared = plan.calls.size() > 1 || plan.calls.front().repeats > 1;
  for_each_value(plan, [&](const Value& value) {
    is_shared |=
        value.kind == Value::Kind::object && (value.bits != 0 || !objects.insert(value.target).second);
  });
  for (const Script& script : plan.scripts)
    is_shared |= script.answers.back().result.kind == Value::Kind::object;
  return is_shared;
}

}  // namespace logicov::solver
