#include "model/stubs.h"

#include "model/conventions.h"

#include <algorithm>

namespace logicov::inline model {
namespace {

constexpr std::size_t kMaxLoggedFields = 12;

bool is_text_pointer(const Types& types, TypeId id) {
  const Type& type = types[id];
  return type.kind == TypeKind::pointer && type.target_is_const && types[type.target].is_character();
}

}  // namespace

std::optional<std::size_t> length_of(const Unit& unit, FunctionId stub, std::size_t parameter) {
  const Function& function = unit.functions[stub];
  const Type& signature = unit.types[function.type];
  const auto type_at = [&](std::size_t index) -> const Type& {
    return unit.types[signature.parameters[index]];
  };
  const auto is_integer = [&](std::size_t index) {
    return index < function.parameters.size() && type_at(index).kind == TypeKind::integer &&
           type_at(index).width <= 64 && signature.parameter_passing[index].pieces.size() == 1;
  };
  const bool is_text = unit.types[type_at(parameter).target].is_character();
  if (const std::size_t next = parameter + 1;
      is_integer(next) && (names_a_length(function.parameters[next].name) ||
                           (function.parameters[next].name.starts_with("arg") && !is_text)))
    return next;
  // In `snprintf(to, size, format)`, the size belongs to what is before it.
  const std::size_t previous = parameter - 1;
  const bool counts_it =
      is_integer(previous) && names_a_length(function.parameters[previous].name) && !is_text;
  return counts_it ? std::optional(previous) : std::nullopt;
}

Operand::Kind logged_as(const Unit& unit, FunctionId stub, std::size_t parameter) {
  using enum Operand::Kind;
  const Function& function = unit.functions[stub];
  const Type& signature = unit.types[function.type];
  const Type& type = unit.types[signature.parameters[parameter]];
  if (signature.parameter_passing[parameter].pieces.size() != 1) return any;
  if (type.is_effect_operand()) return number;
  if (type.kind != TypeKind::pointer || type.target_is_volatile) return any;
  const Type& target = unit.types[type.target];
  const bool has_length = length_of(unit, stub, parameter).has_value();
  const bool is_integer =
      target.kind == TypeKind::integer && target.width <= 64 && target.width == 8 * target.size;
  // The size that `fwrite` gets is that of one item.
  if (has_length && (is_integer || target.kind == TypeKind::nothing)) return elements;
  if (is_text_pointer(unit.types, signature.parameters[parameter])) return text;
  if (type.target_is_const && is_integer) return elements;
  return unit.abilities.has_generic_stubs && !function.is_library &&
                 !logged_fields(unit.types, type.target).empty()
             ? fields
             : any;
}

std::vector<const Field*> logged_fields(const Types& types, TypeId record) {
  const Type& type = types[record];
  std::vector<const Field*> fields;
  if (type.is_union || type.is_packed || type.max_field_alignment != 0 || type.is_mirror ||
      type.is_register_block)
    return fields;
  for (const Field& field : type.fields) {
    if (types[field.type].is_effect_operand() && !field.name.empty() && !field.bit_width && !field.packed)
      fields.push_back(&field);
  }
  return fields.size() <= kMaxLoggedFields ? fields : std::vector<const Field*>();
}

VariableArguments variable_arguments_of(const Unit& unit, FunctionId stub) {
  const Function& function = unit.functions[stub];
  const Type& signature = unit.types[function.type];
  if (!signature.is_variadic || signature.parameters.empty() || !unit.abilities.has_generic_stubs ||
      !unit.logs_calls_of(stub))
    return VariableArguments::none;
  if (is_text_pointer(unit.types, signature.parameters.back())) {
    if (function.name.find("scanf") == std::string::npos) return VariableArguments::printed;
    return function.is_library ? VariableArguments::scanned : VariableArguments::none;
  }
  // `va_start` is undefined after a parameter that would be promoted.
  const Type& last = unit.types[signature.parameters.back()];
  return last.kind == TypeKind::pointer || (last.kind == TypeKind::integer && last.width >= 32)
             ? VariableArguments::integers
             : VariableArguments::none;
}

WriteKind kind_of(const Unit& unit, FunctionId stub, const Answer::Write& write) {
  if (write.global) return WriteKind::stored;
  const std::vector<TypeId>& parameters = unit.types[unit.functions[stub].type].parameters;
  if (write.parameter >= parameters.size()) return WriteKind::scanned;
  return is_function_pointer(unit.types, parameters[write.parameter]) ? WriteKind::passed : WriteKind::stored;
}

bool can_call_back(const Unit& unit, FunctionId stub, std::size_t parameter) {
  const Function& function = unit.functions[stub];
  const TypeId pointer = unit.types[function.type].parameters[parameter];
  // The library's functions, such as `atexit` and `signal`, keep theirs for later.
  if (!unit.abilities.has_generic_stubs || !is_function_pointer(unit.types, pointer) || function.is_library ||
      !unit.logs_calls_of(stub))
    return false;
  const Type& signature = unit.types[unit.types[pointer].target];
  return !signature.is_variadic && !signature.result_passing.by_address &&
         std::ranges::all_of(signature.parameters, [&](TypeId type) {
           return unit.types[type].is_scalar() && !points_to_class(unit.types, type);
         });
}

std::optional<std::size_t> forwarded_as(const Unit& unit, FunctionId stub, TypeId type) {
  const std::vector<TypeId>& own = unit.types[unit.functions[stub].type].parameters;
  const auto found = std::ranges::find_if(own, [&](TypeId one) {
    return unit.types[one].kind == TypeKind::pointer && unit.types[type].kind == TypeKind::pointer &&
           unit.types[one].target == unit.types[type].target &&
           !unit.types[unit.types[one].target].is_number() &&
           (unit.types[type].target_is_const || !unit.types[one].target_is_const) &&
           !unit.types[one].target_is_volatile;
  });
  return found == own.end() ? std::nullopt : std::optional<std::size_t>(found - own.begin());
}

std::vector<CallBack> calls_back_in(const Unit& unit, FunctionId stub, const Answer& answer) {
  std::vector<CallBack> calls;
  std::uint64_t previous = 0;
  for (std::size_t index = 0; index < answer.writes.size(); ++index) {
    const Answer::Write& write = answer.writes[index];
    if (kind_of(unit, stub, write) != WriteKind::passed) continue;
    const std::uint64_t position = write.cell.place.bit_offset;
    if (calls.empty() || calls.back().parameter != write.parameter || position <= previous) {
      const TypeId pointer = unit.types[unit.functions[stub].type].parameters[write.parameter];
      CallBack& call = calls.emplace_back(CallBack{write.parameter, unit.types[pointer].target, index});
      for (const TypeId type : unit.types[call.signature].parameters)
        call.arguments.push_back({.forwarded = forwarded_as(unit, stub, type)});
    }
    if (position < calls.back().arguments.size()) calls.back().arguments[position] = {write.cell.value};
    previous = position;
  }
  return calls;
}

bool has_calls_back(const Unit& unit, const Plan& plan) {
  return std::ranges::any_of(plan.scripts, [&](const Script& script) {
    return std::ranges::any_of(script.answers, [&](const Answer& answer) {
      return std::ranges::any_of(answer.writes, [&](const Answer::Write& write) {
        return kind_of(unit, script.stub, write) == WriteKind::passed;
      });
    });
  });
}

}  // namespace logicov::inline model
