#include "emit/tests/test_side.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "emit/tests/device.h"
#include "emit/tests/effects.h"
#include "emit/tests/link_names.h"
#include "emit/tests/literals.h"
#include "emit/tests/plan_queries.h"
#include "emit/tests/printers/printer.h"
#include "emit/tests/section.h"
#include "emit/tests/suite_queries.h"
#include "emit/tests/type_declarations.h"

namespace logicov::emit {
namespace {

std::string target_guard(const Unit& unit, Framework framework) {
  if (unit.target.is_host()) return "";
  return fmt::format(
      "\n// Starts a test that would go otherwise on x86-64 than on the target.\n"
      "#ifdef __x86_64__\n#define ONLY_ON_TARGET() {}\n#else\n#define ONLY_ON_TARGET()\n#endif\n",
      printer_for(framework).skip({string_literal("This holds only on the target.")}));
}

class HeaderWriter {
 public:
  HeaderWriter(const Report& report, const Names& names, Framework framework)
      : unit_(report.unit), names_(names), stubs_(stubs_of(report)), restored_(restored_globals(report)) {
    std::erase_if(stubs_, [&](FunctionId stub) { return is_mocked(unit_, stub, framework); });
  }

  [[nodiscard]] std::string write() const {
    return (unit_.tests_see_its_declarations()
                ? ""
                : type_declarations(names_) + section("// The unit's functions.", functions())) +
           section("// Its globals.", globals()) +
           section("// What it calls but does not define. Tests script these through `stub`.", stubs()) +
           device_definition(unit_) + restoration();
  }

 private:
  [[nodiscard]] std::string signature(FunctionId id, const std::vector<std::string>& parameter_names) const {
    const Type& type = unit_.types[unit_.functions[id].type];
    std::vector<std::string> parameters;
    parameters.reserve(type.parameters.size() + 1);
    for (std::size_t index = 0; index < type.parameters.size(); ++index)
      parameters.push_back(names_.declare(type.parameters[index], parameter_names[index], true));
    if (type.is_variadic) parameters.emplace_back("...");
    // The framework's macros call functions such as `fprintf` without a scope.
    const bool may_hide = unit_.tests_see_its_declarations() && !unit_.functions[id].is_callback;
    const std::string name = unit_.functions[id].is_replacement() ? unit_.functions[id].symbol + "_stub"
                             : may_hide                           ? names_[id] + "_stub"
                                                                  : names_[id];
    return names_.declare(type.target, fmt::format("{}({})", name, fmt::join(parameters, ", ")), true);
  }

  [[nodiscard]] std::string functions() const {
    std::string code;
    for (const FunctionId id : unit_.functions.ids()) {
      if (!unit_.functions[id].is_subject) continue;
      code += fmt::format("{} __asm__({});\n", signature(id, argument_names(unit_, id)),
                          string_literal(link_name(unit_.functions[id])));
    }
    return code;
  }

  [[nodiscard]] std::string globals() const {
    std::string code;
    for (const GlobalId id : unit_.globals.ids()) {
      const Global& global = unit_.globals[id];
      if (!is_state(global) || (unit_.tests_see_its_declarations() && global.is_defined)) continue;
      code += fmt::format(
          "{} {}{} __asm__({});\n", global.is_defined ? "extern" : "LOGICOV_STUB",
          global.is_thread_local ? "__thread " : "",
          names_.declare(global.type, unit_.tests_see_its_declarations() ? link_name(global) : names_[id],
                         true),
          string_literal(link_name(global)));
    }
    return code;
  }

  [[nodiscard]] std::string stubs() const {
    std::string members;
    std::string definitions;
    for (const FunctionId id : stubs_) {
      const Function& function = unit_.functions[id];
      const Type& type = unit_.types[function.type];
      const StandIn* stand_in = unit_.stand_in_for(id);
      std::vector<std::string> types{stand_in != nullptr && stand_in->result
                                         ? unit_.forms[*stand_in->result].type
                                         : names_.declare(type.target, "", true)};
      for (const TypeId parameter : type.parameters) types.push_back(names_.declare(parameter, "", true));
      const std::string reader = operand_reader(names_, id);
      members += unit_.logs_calls_of(id)
                     ? fmt::format("  logicov::LoggedStub<{0}> {1}{{\"{1}\"{2}}};\n", fmt::join(types, ", "),
                                   names_[id], reader.empty() ? "" : ", " + reader)
                     : fmt::format("  logicov::Stub<{}> {};\n", fmt::join(types, ", "), names_[id]);

      if (stand_in != nullptr) continue;
      const std::vector<std::string> parameters = argument_names(unit_, id);
      const std::string head = signature(id, parameters);
      const std::string member = "logicov::lasting<Stubs>()." + names_[id];
      const std::string forward = fmt::format("{}({});", member, fmt::join(parameters, ", "));
      if (!function.is_callback)
        definitions +=
            fmt::format("\ninline {} __asm__({});", head, string_literal("logicov_stub_" + function.symbol));
      definitions += fmt::format(
          "\nLOGICOV_STUB_FUNCTION {} {{\n  {}{}\n}}\n", head, variable_argument_code(unit_, id, member),
          function.never_returns ? forward + "\n  std::abort();" : "return " + forward);
    }
    return stubs_.empty()
               ? ""
               : fmt::format("struct Stubs {{\n{}}};\ninline Stubs& stub = logicov::lasting<Stubs>();\n{}",
                             members, definitions);
  }

  [[nodiscard]] std::string restoration() const {
    std::string code = stubs_.empty() ? "" : "  logicov::reset_between_tests(stub),\n";
    for (const GlobalId id : restored_)
      code += fmt::format("  logicov::restore_between_tests({}),\n", names_[id]);
    return code.empty() ? ""
                        : fmt::format(
                              "\n// Each test starts from the unit's initial state.\n[[maybe_unused]] static "
                              "const bool "
                              "fresh[] = {{\n{}}};\n",
                              code);
  }

  const Unit& unit_;
  const Names& names_;
  std::vector<FunctionId> stubs_;
  std::vector<GlobalId> restored_;
};

}  // namespace

std::string test_side(const Report& report, const Names& names, const std::string& space,
                      Framework framework) {
  return target_guard(report.unit, framework) + fmt::format("\nnamespace {0} {{\n{1}\n}}  // namespace {0}\n",
                                                            space,
                                                            HeaderWriter(report, names, framework).write());
}

}  // namespace logicov::emit
