#include "emit/tests/device.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/split.hpp>

#include "emit/tests/literals.h"

namespace logicov::emit {
namespace {

std::vector<std::string> members_in(const std::string& name) {
  std::vector<std::string> members;
  boost::split(members, name, [](char letter) { return letter == '.'; });
  for (std::string& member : members) {
    member = identifier(member);
    if (member == "name" || member == "reads" || member == "interrupt" || member == "assembly") member += '_';
  }
  return members;
}

tree::Expression register_expression(const Function& stub) {
  return fmt::format("device.{}", fmt::join(members_in(stub.name), "."));
}

/// The values of registers are mostly sets of bits.
std::string register_literal(std::uint64_t bits) {
  return fmt::format(fmt::runtime(bits < 10 ? "{}" : "{:#x}"), bits);
}

/// A register, a group of them, or both.
struct DeviceMember {
  std::string register_name;
  std::map<std::string, DeviceMember> members;

  [[nodiscard]] std::string declarations(const std::string& indent) const {
    std::string code;
    for (const auto& [name, member] : members) {
      const std::string literal = string_literal(member.register_name);
      if (member.members.empty()) {
        code += fmt::format("{}logicov::Register {}{{{}}};\n", indent, name, literal);
        continue;
      }
      const bool is_register = !member.register_name.empty();
      code += fmt::format("{0}struct {1}{{\n{2}{0}}} {3}{4};\n", indent,
                          is_register ? ": logicov::Register " : "", member.declarations(indent + "  "), name,
                          is_register ? "{{" + literal + "}}" : "");
    }
    return code;
  }
};

tree::Expression effect_expression(const PlanExpressions& expressions, const Effect& effect) {
  const Unit& unit = expressions.unit();
  const Function& stub = unit.functions[effect.stub];
  const bool is_call = stub.hardware == Hardware::none;
  const bool is_assembly = stub.hardware == Hardware::assembly;
  std::vector<std::string> parts{is_call       ? "stub." + expressions.names()[effect.stub]
                                 : is_assembly ? string_literal(stub.name)
                                               : register_expression(stub)};
  for (std::size_t index = 0; index < effect.operands.size(); ++index) {
    const std::optional<std::uint64_t>& bits = effect.operands[index];
    if (!bits) {
      parts.emplace_back("any_value");
    } else if (is_call) {
      const TypeId type = unit.types[stub.type].parameters[index];
      parts.push_back(
          expressions.names().literal(type, unit.types[type].width, *bits & mask_of(unit.types[type].width)));
    } else {
      parts.push_back(register_literal(*bits));
    }
  }
  while ((is_call || is_assembly) && parts.back() == "any_value") parts.pop_back();
  return fmt::format("{}({}){}",
                     is_call       ? "call"
                     : is_assembly ? "assembly"
                                   : "write",
                     fmt::join(parts, ", "),
                     effect.address ? fmt::format(".at({:#x})", *effect.address) : "");
}

}  // namespace

std::string device_definition(const Unit& unit) {
  if (!unit.has_copy()) return "";
  DeviceMember device;
  std::set<std::string> capitals;
  for (const Function& stub : unit.functions) {
    if (stub.hardware == Hardware::none || stub.hardware == Hardware::assembly) continue;
    DeviceMember* member = &device;
    for (const std::string& name : members_in(stub.name)) {
      member = &member->members[name];
      if (name.size() > 1 && std::isupper(static_cast<unsigned char>(name[0])) != 0) capitals.insert(name);
    }
    member->register_name = stub.name;
  }
  std::string code = "// Its registers, by their names in the source.\n";
  for (const std::string& name : capitals) code += fmt::format("#undef {}\n", name);
  return fmt::format(
      "\n{}struct Device {{\n{}  static logicov::Assembly assembly(const char* text) {{ return {{text}}; "
      "}}\n}};\n"
      "inline const Device device{{}};\n",
      code, device.declarations("  "));
}

std::vector<DeviceSetting> device_settings(const PlanExpressions& expressions) {
  const Unit& unit = expressions.unit();
  std::vector<DeviceSetting> settings;
  for (const Script& script : expressions.plan().scripts) {
    const Function& stub = unit.functions[script.stub];
    if (stub.hardware == Hardware::none) continue;
    std::vector<std::string> values;
    for (const Answer& answer : script.answers) values.push_back(register_literal(answer.result.bits));
    while (values.size() > 1 && values.back() == values.end()[-2]) values.pop_back();
    settings.push_back({stub.hardware == Hardware::assembly
                            ? fmt::format("device.assembly({}).gives", string_literal(stub.name))
                            : register_expression(stub) + ".reads",
                        fmt::format("{{{}}}", fmt::join(values, ", "))});
  }
  for (const Interrupt& interrupt : expressions.plan().interrupts) {
    settings.push_back(
        {register_expression(unit.functions[interrupt.stub]) + ".interrupt",
         fmt::format("/*before_read=*/{}, {}", interrupt.read, expressions.names()[interrupt.handler])});
  }
  return settings;
}

tree::ExpectedEffects expected_effects(const PlanExpressions& expressions, const EffectLog& log) {
  tree::ExpectedEffects expected;
  for (const Effect& effect : log.listed) expected.effects.push_back(effect_expression(expressions, effect));
  if (log.more != 0) expected.effects.push_back(fmt::format("and_more({})", log.more));
  return expected;
}

}  // namespace logicov::emit
