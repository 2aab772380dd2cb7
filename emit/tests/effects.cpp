#include "emit/tests/effects.h"

#include "emit/tests/device.h"
#include "emit/tests/literals.h"
#include "emit/tests/suite_queries.h"
#include "model/stubs.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace logicov::emit {
namespace {

class EffectWriter {
 public:
  explicit EffectWriter(const Names& names) : names_(names), unit_(names.unit()) {}

  [[nodiscard]] tree::Expression write(const Effect& effect) const {
    const Function& stub = unit_.functions[effect.stub];
    const bool is_call = stub.hardware == Hardware::none;
    const bool is_assembly = stub.hardware == Hardware::assembly;
    std::vector<std::string> parts{is_call       ? (names_.is_for_c() ? "" : "stub.") + names_[effect.stub]
                                   : is_assembly ? string_literal(stub.name)
                                                 : register_expression(names_, stub)};
    for (const Operand& operand : effect.operands)
      parts.push_back(operand.kind == Operand::Kind::any ? any_value()
                      : is_call                          ? argument(stub, parts.size() - 1, operand)
                                                         : register_literal(operand.bits));
    while ((is_call || is_assembly) && parts.back() == any_value()) parts.pop_back();
    if (names_.is_for_c()) {
      if (effect.address) parts.push_back(fmt::format("{:#x}", *effect.address));
      const std::string text = fmt::format("{}({})",
                                           is_call          ? "CALLS"
                                           : is_assembly    ? "RUNS"
                                           : effect.address ? "WRITES_AT"
                                                            : "WRITES",
                                           fmt::join(parts, ", "));
      return effect.times == 1 ? text : fmt::format("TIMES({}, {})", effect.times, text);
    }
    return fmt::format("{}({}){}{}",
                       is_call       ? "call"
                       : is_assembly ? "assembly"
                                     : "write",
                       fmt::join(parts, ", "),
                       effect.address ? fmt::format(".at({:#x})", *effect.address) : "",
                       effect.times == 1 ? "" : fmt::format(".times({})", effect.times));
  }

 private:
  [[nodiscard]] std::string any_value() const { return names_.is_for_c() ? "ANY_VALUE" : "any_value"; }

  [[nodiscard]] std::string integer(TypeId type, std::optional<std::uint64_t> bits) const {
    const unsigned width = unit_.types[type].width;
    return bits ? names_.literal(type, width, *bits & mask_of(width)) : any_value();
  }

  [[nodiscard]] std::string argument(const Function& stub, std::size_t index, const Operand& operand) const {
    const std::vector<TypeId>& parameters = unit_.types[stub.type].parameters;
    switch (operand.kind) {
      case Operand::Kind::text:
        return fmt::format(fmt::runtime(names_.is_for_c() ? "TEXT_OF({})" : "{}"),
                           string_literal(operand.text));
      case Operand::Kind::real:
        return number_literal({.kind = TypeKind::floating, .name = "double", .width = 64}, 64, operand.bits);
      case Operand::Kind::elements: return elements(unit_.types[parameters[index]].target, operand);
      case Operand::Kind::fields: return fields(unit_.types[parameters[index]].target, operand);
      default: break;
    }
    if (index < parameters.size()) return integer(parameters[index], operand.bits);
    return number_literal(
        {.kind = TypeKind::integer, .name = "long", .width = 64, .is_signed = !operand.is_unsigned}, 64,
        operand.bits);
  }

  [[nodiscard]] std::string elements(TypeId target, const Operand& operand) const {
    const TypeId element = unit_.types[target].kind == TypeKind::nothing ? kByteType : target;
    const Type& type = unit_.types[element];
    std::string text;
    std::vector<std::string> values;
    for (const std::optional<std::uint64_t>& part : operand.parts) {
      if (part && ((*part >= ' ' && *part <= '~') || *part == '\n' || *part == '\r'))
        text += static_cast<char>(*part);
      values.push_back(part && type.is_byte() && !type.is_signed ? fmt::format("0x{:02X}", *part)
                                                                 : integer(element, part));
    }
    if (names_.is_for_c()) return fmt::format("ELEMENTS({}, {})", type.size, fmt::join(values, ", "));
    if (type.is_byte() && text.size() == values.size() && (type.is_character() || text.size() > 3))
      values = {string_literal(text)};
    return fmt::format("elements({})", fmt::join(values, ", "));
  }

  [[nodiscard]] std::string fields(TypeId record, const Operand& operand) const {
    std::vector<std::string> values;
    for (const Field* field : logged_fields(unit_.types, record))
      values.push_back(
          fmt::format("/*{}=*/{}", field->name, integer(field->type, operand.parts[values.size()])));
    return fmt::format("fields({})", fmt::join(values, ", "));
  }

  const Names& names_;
  const Unit& unit_;
};

}  // namespace

const std::optional<EffectLog>& effects_of(const PlanExpressions& expressions) {
  const Expectations& expected = expressions.test().expected;
  return expressions.unit().has_copy() ? expected.effects_in_copy : expected.effects;
}

tree::ExpectedEffects expected_effects(const PlanExpressions& expressions, const EffectLog& log) {
  tree::ExpectedEffects expected;
  for (const Effect& effect : log.listed)
    expected.effects.push_back(EffectWriter(expressions.names()).write(effect));
  if (log.more != 0)
    expected.effects.push_back(
        fmt::format("{}({})", expressions.names().is_for_c() ? "AND_MORE" : "and_more", log.more));
  return expected;
}

std::string operand_reader(const Names& names, FunctionId stub) {
  const Unit& unit = names.unit();
  const std::vector<TypeId>& types = unit.types[unit.functions[stub].type].parameters;
  std::vector<std::string> parameters;
  std::vector<std::string> operands;
  bool reads_memory = false;
  for (std::size_t index = 0; index < types.size(); ++index) {
    const std::string name = fmt::format("arg{}", index + 1);
    const Operand::Kind kind = logged_as(unit, stub, index);
    parameters.push_back(names.declare(types[index], kind == Operand::Kind::any ? "" : name, true));
    std::string& operand = operands.emplace_back(kind == Operand::Kind::any ? "logicov::any_value" : name);
    if (kind == Operand::Kind::text) operand = fmt::format("logicov::text_at({})", name);
    if (kind == Operand::Kind::elements) {
      const std::optional<std::size_t> length = length_of(unit, stub, index);
      operand =
          fmt::format("logicov::elements_at({}{})", name, length ? fmt::format(", arg{}", *length + 1) : "");
    }
    if (kind == Operand::Kind::fields) {
      std::vector<std::string> fields;
      for (const Field* field : logged_fields(unit.types, unit.types[types[index]].target))
        fields.push_back(fmt::format("logicov::integer_at(&{}->{})", name, names.field(field->name)));
      operand = fmt::format("logicov::fields_at({}, [&] {{ return logicov::Operands{{{}}}; }})", name,
                            fmt::join(fields, ", "));
    }
    reads_memory |= kind > Operand::Kind::real;
  }
  return reads_memory ? fmt::format("[]({}) {{ return logicov::Operands{{{}}}; }}",
                                    fmt::join(parameters, ", "), fmt::join(operands, ", "))
                      : "";
}

std::string variable_argument_code(const Unit& unit, FunctionId stub, const std::string& member) {
  const VariableArguments use = variable_arguments_of(unit, stub);
  if (use == VariableArguments::none) return "";
  const std::string last = argument_names(unit, stub).back();
  return fmt::format(
      "std::va_list logicov_rest;\n  va_start(logicov_rest, {});\n  {}.take_{}logicov_rest);\n  "
      "va_end(logicov_rest);\n  ",
      last, member,
      use == VariableArguments::printed   ? fmt::format("printed({}, ", last)
      : use == VariableArguments::scanned ? "scanned("
                                          : "integers(");
}

}  // namespace logicov::emit
