#include "model/conventions.h"

#include <algorithm>
#include <bit>
#include <cctype>
#include <cmath>
#include <initializer_list>

namespace logicov::inline model {
namespace {

bool has_any_part(std::string_view name, std::initializer_list<std::string_view> parts) {
  const auto folded = [](unsigned char letter) { return std::tolower(letter); };
  return std::ranges::any_of(
      parts, [&](std::string_view part) { return !std::ranges::search(name, part, {}, folded).empty(); });
}

/// Flags may be combined.
bool has_name(const Type& type, unsigned width, Word bits) {
  Word flags = 0;
  bool are_flags = type.enumerators.size() > 1;
  for (const Enumerator& enumerator : type.enumerators) {
    const Word value = enumerator.value & mask_of(width);
    if (value == bits) return true;
    are_flags &= (value & (value - 1)) == 0;
    flags |= value;
  }
  return type.enumerators.empty() || (are_flags && flags > 3 && (bits & ~flags) == 0);
}

/// NaN, an infinity or a subnormal number.
bool is_special(const Type& type, Word bits) {
  if (type.kind != TypeKind::floating) return false;
  const long double real = to_real(bits, type.width);
  return real != 0 && !(type.width == 32   ? std::isnormal(static_cast<float>(real))
                        : type.width == 64 ? std::isnormal(static_cast<double>(real))
                                           : std::isnormal(real));
}

bool is_one_range(const Value& begin, const Value& end) {
  return begin.kind == end.kind && begin.target == end.target && begin.bits <= end.bits;
}

}  // namespace

bool names_a_length(std::string_view name) {
  return name == "n" || name == "N" || has_any_part(name, {"len", "size", "count", "num", "cap", "bytes"});
}

bool ends_range(const Unit& unit, const Function& function, std::size_t parameter) {
  if (parameter == 0) return false;
  const Type& begin = unit.types[function.parameters[parameter - 1].type];
  const Type& end = unit.types[function.parameters[parameter].type];
  const std::string_view name = function.parameters[parameter].name;
  return begin.kind == TypeKind::pointer && end.kind == TypeKind::pointer && begin.target == end.target &&
         unit.types[begin.target].is_number() &&
         (name == "e" || name.starts_with("end") || name.ends_with("end") || name.ends_with("End") ||
          name == "last" || name == "limit" || name == "stop");
}

std::vector<UnusualInput> unusual_inputs(const Unit& unit, const Plan& plan) {
  using enum UnusualInput::Kind;
  std::vector<UnusualInput> unusual;
  const auto check_name = [&](TypeId id, unsigned width, const Value& value) {
    const Type& type = unit.types[id];
    if (is_special(type, value.bits)) unusual.push_back({special_real});
    // Zero is what a test gets by saying nothing.
    if (type.kind == TypeKind::enumeration && value.bits != 0 && !has_name(type, width, value.bits))
      unusual.push_back({unnamed_enumerator, type.name});
  };
  for (const Call& call : plan.calls) {
    const Function& function = unit.functions[call.function];
    for (std::size_t index = 0; index < function.parameters.size(); ++index) {
      const Parameter& parameter = function.parameters[index];
      const Type& type = unit.types[parameter.type];
      const Value& value = call.arguments[index];
      if (type.kind == TypeKind::enumeration && !has_name(type, type.width, value.bits))
        unusual.push_back({unnamed_enumerator, type.name});
      if (is_special(type, value.bits)) unusual.push_back({special_real, parameter.name});
      // A `number` or a `numerator` may well be negative.
      if (type.kind == TypeKind::integer && type.is_signed && (value.bits & sign_bit(type.width)) != 0 &&
          has_any_part(parameter.name, {"len", "size", "count", "capacity", "bytes"}))
        unusual.push_back({negative_length, parameter.name});
      if (type.kind == TypeKind::pointer && ends_range(unit, function, index) &&
          !is_one_range(call.arguments[index - 1], value))
        unusual.push_back({split_range, function.parameters[index - 1].name, parameter.name});
    }
  }
  for (const Object& object : plan.objects) {
    for (const Cell& cell : object.cells) check_name(cell.place.type, cell.place.width, cell.value);
  }
  for (const Script& script : plan.scripts) {
    const TypeId type = unit.result_of(script.stub);
    for (const Answer& answer : script.answers) check_name(type, unit.types[type].width, answer.result);
  }
  return unusual;
}

}  // namespace logicov::inline model
