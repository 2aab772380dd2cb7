#include "solver/search/blame.h"
#include "model/conventions.h"
#include "model/stubs.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <ranges>
#include <regex>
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

bool may_pass_null(const Unit& unit, const Plan& plan, const Call& call) {
  const Function& function = unit.functions[call.function];
  for (std::size_t index = 0; index < function.parameters.size(); ++index) {
    const Value& argument = call.arguments[index];
    if (unit.types[function.parameters[index].type].kind == TypeKind::pointer && argument.is_zero())
      return true;
    const auto& taken = function.adapter->arguments[index];
    if (taken.form && has_null_pointer(unit, *taken.form)) return true;
    // What an earlier call gave may be null too, and a caller would look first.
    if (argument.kind == Value::Kind::result && !taken.is_reference &&
        unit.functions[plan.calls[argument.target].function].adapter->object_type.empty())
      return true;
  }
  return function.adapter->pattern.find("nullptr") != std::string::npos;
}

/// The search repairs null pointers only as far as it can make objects, and a real caller has its own.
bool passes_null_object(const Unit& unit, const Plan& plan) {
  return std::ranges::any_of(plan.calls, [&](const Call& call) { return may_pass_null(unit, plan, call); }) ||
         std::ranges::any_of(plan.objects, [&](const Object& object) {
           return std::ranges::any_of(unit.types[object.element].fields, [&](const Field& field) {
             return points_to_class(unit.types, field.type);
           });
         });
}

/// A count or a position is negative, or larger than anything in memory.
bool passes_absurd_size(const Unit& unit, const Plan& plan) {
  constexpr Word kAbsurd = 1U << 24U;
  static const std::regex position("offset|start|index|pos|sz$|^at$|^n[a-z]+s$|^n[A-Z_]", std::regex::nosubs);
  return std::ranges::any_of(plan.calls, [&](const Call& call) {
    const std::vector<Parameter>& parameters = unit.functions[call.function].parameters;
    for (std::size_t index = 0; index < parameters.size(); ++index) {
      const std::string& name = parameters[index].name;
      const Type& type = unit.types[parameters[index].type];
      if (type.may_be_size() &&
          call.arguments[index].bits >=
              std::min(kAbsurd, Word{1} << (type.width - (type.is_signed ? 1 : 0))) &&
          (names_a_length(name) || std::regex_search(name, position)))
        return true;
    }
    return false;
  });
}

/// An iterator, or a reference that a method returns, is valid only under conditions that its caller knows.
bool passes_borrowed_object(const Unit& unit, const Plan& plan) {
  return std::ranges::any_of(std::views::iota(std::size_t{0}, plan.calls.size()), [&](std::size_t call) {
    const Adapter& adapter = *unit.functions[plan.calls[call].function].adapter;
    const bool is_borrowed = !adapter.destroyer && !adapter.arguments.empty() && adapter.pattern != "$0";
    return !adapter.object_type.empty() && is_result_used(plan, call) &&
           (is_borrowed || adapter.object_type.find("terator") != std::string::npos);
  });
}

/// An array is followed by a length that it does not have.
bool passes_wrong_length(const Unit& unit, const Plan& plan) {
  return std::ranges::any_of(plan.calls, [&](const Call& call) {
    const std::vector<Parameter>& parameters = unit.functions[call.function].parameters;
    for (std::size_t index = 1; index < parameters.size(); ++index) {
      const Value& array = call.arguments[index - 1];
      if (unit.types[parameters[index - 1].type].kind == TypeKind::pointer &&
          unit.types[parameters[index].type].may_be_size() && names_a_length(parameters[index].name) &&
          array.kind != Value::Kind::result &&
          call.arguments[index].bits >
              (array.kind == Value::Kind::object ? plan.objects[array.target].count : 0))
        return true;
    }
    return false;
  });
}

}  // namespace

bool is_callers_fault(const Unit& unit, const Plan& plan, const machine::Fault& fault) {
  // The real function may call back at another time, and with other arguments.
  if (fault.is_undefined_behaviour() && fault.cause != FaultCause::broken_promise &&
      has_calls_back(unit, plan))
    return true;
  if (unit.is_called_through_adapters() && fault.is_undefined_behaviour()) {
    const auto may_misuse = [&](const Call& call) {
      return unit.functions[call.function].adapter->may_misuse;
    };
    const auto leaves_fields = [&](const Call& call) {
      return unit.functions[call.function].adapter->leaves_fields;
    };
    if (fault.kind() == FaultKind::uninitialised && std::ranges::any_of(plan.calls, leaves_fields))
      return true;
    if (std::ranges::any_of(plan.calls, may_misuse) || passes_wrong_length(unit, plan) ||
        passes_absurd_size(unit, plan) ||
        (fault.kind() != FaultKind::overflow && passes_borrowed_object(unit, plan)) ||
        (fault.kind() == FaultKind::null_pointer &&
         (!fault.function || fault.line == 0 || passes_null_object(unit, plan))))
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
