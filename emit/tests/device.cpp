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

  /// Adds a designated initialiser for each register to `values`.
  std::string c_declarations(const std::string& path, std::string& values) const {
    std::string code =
        register_name.empty() ? "" : fmt::format("char logicov_name[{}]; ", register_name.size() + 1);
    if (!register_name.empty())
      values += fmt::format("  {}.logicov_name = {},\n", path, string_literal(register_name));
    for (const auto& [name, member] : members)
      code += fmt::format("{}struct {{ {}}} {}; ", path.empty() ? "\n  " : "",
                          member.c_declarations(fmt::format("{}.{}", path, name), values), name);
    return code;
  }
};

/// Adds to `directives` those that free the registers' names from the macros of the test program's headers.
DeviceMember device_of(const Unit& unit, std::string& directives) {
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
  directives += "// Its registers, by their names in the source.\n";
  for (const std::string& name : capitals) directives += fmt::format("#undef {}\n", name);
  return device;
}

}  // namespace

tree::Expression register_expression(const Names& names, const Function& stub) {
  return fmt::format("{}{}", names.is_for_c() ? "" : "device.", fmt::join(members_in(stub.name), "."));
}

std::string register_literal(std::uint64_t bits) {
  return fmt::format(fmt::runtime(bits < 10 ? "{}" : "{:#x}"), bits);
}

std::string device_definition(const Unit& unit) {
  if (!unit.has_copy()) return "";
  std::string code;
  const DeviceMember device = device_of(unit, code);
  return fmt::format(
      "\n{}struct Device {{\n{}  static logicov::Assembly assembly(const char* text) {{ return {{text}}; "
      "}}\n}};\n"
      "inline const Device device{{}};\n",
      code, device.declarations("  "));
}

std::string c_device_definition(const Unit& unit) {
  std::string directives;
  std::string values;
  const std::string members = device_of(unit, directives).c_declarations("", values);
  if (members.empty()) return "";
  return fmt::format(
      "\n{}LOGICOV_UNUSED static const struct {{{}\n}} logicov_device LOGICOV_FLASH = {{\n{}}};\n",
      directives, members, values);
}

std::vector<DeviceSetting> device_settings(const PlanExpressions& expressions) {
  const Names& names = expressions.names();
  const Unit& unit = expressions.unit();
  std::vector<DeviceSetting> settings;
  for (const Script& script : expressions.plan().scripts) {
    const Function& stub = unit.functions[script.stub];
    if (stub.hardware == Hardware::none) continue;
    std::vector<std::string> values;
    for (const Answer& answer : script.answers) values.push_back(register_literal(answer.result.bits));
    while (values.size() > 1 && values.back() == values.end()[-2]) values.pop_back();
    const bool is_assembly = stub.hardware == Hardware::assembly;
    const std::string name = is_assembly ? string_literal(stub.name) : register_expression(names, stub);
    if (names.is_for_c()) {
      settings.push_back({is_assembly ? "ASSEMBLY_GIVES" : "DEVICE_READS",
                          fmt::format("{}, {}", name, fmt::join(values, ", "))});
    } else {
      settings.push_back({is_assembly ? fmt::format("device.assembly({}).gives", name) : name + ".reads",
                          fmt::format("{{{}}}", fmt::join(values, ", "))});
    }
  }
  for (const Interrupt& interrupt : expressions.plan().interrupts) {
    const std::string name = register_expression(names, unit.functions[interrupt.stub]);
    const std::string arguments =
        fmt::format("/*before_read=*/{}, {}", interrupt.read, names[interrupt.handler]);
    settings.push_back(names.is_for_c()
                           ? DeviceSetting{"DEVICE_INTERRUPT", fmt::format("{}, {}", name, arguments)}
                           : DeviceSetting{name + ".interrupt", arguments});
  }
  return settings;
}

}  // namespace logicov::emit
