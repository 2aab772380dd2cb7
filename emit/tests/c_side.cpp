#include "emit/tests/c_side.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "emit/tests/device.h"
#include "emit/tests/link_names.h"
#include "emit/tests/literals.h"
#include "emit/tests/section.h"
#include "emit/tests/suite_queries.h"
#include "emit/tests/type_declarations.h"
#include "model/error_number.h"
#include "model/stubs.h"

namespace logicov::emit {
namespace {

class CHeaderWriter {
 public:
  CHeaderWriter(const Report& report, const Names& names)
      : report_(report), unit_(report.unit), names_(names), stubs_(stubs_of(report)) {}

  [[nodiscard]] std::string write() const {
    return macros_to_remove(names_) + type_declarations(names_) +
           section("// The unit's functions.", functions()) + section("// Its globals.", globals()) +
           section(
               "// What it calls but does not define. Tests script these, and inspect them through `stub`.",
               stubs()) +
           c_device_definition(unit_) + restoration();
  }

 private:
  [[nodiscard]] const Type& type_of(FunctionId id) const { return unit_.types[unit_.functions[id].type]; }

  [[nodiscard]] std::string head(FunctionId id, const std::string& name) const {
    const Type& type = type_of(id);
    std::vector<std::string> parameters = argument_names(unit_, id);
    for (std::size_t index = 0; index < parameters.size(); ++index)
      parameters[index] = names_.declare(type.parameters[index], parameters[index], true);
    if (parameters.empty() != type.is_variadic) parameters.emplace_back(type.is_variadic ? "..." : "void");
    return names_.declare(type.target, fmt::format("{}({})", name, fmt::join(parameters, ", ")), true);
  }

  [[nodiscard]] std::string functions() const {
    std::set<FunctionId> passed;
    for (const Test& test : report_.tests) {
      for_each_value(test.plan, [&](const Value& value) {
        if (value.kind == Value::Kind::function) passed.insert(static_cast<FunctionId>(value.target));
      });
    }
    std::string code;
    for (const FunctionId id : unit_.functions.ids()) {
      const Function& function = unit_.functions[id];
      if (function.is_subject || (passed.contains(id) && !function.is_callback))
        code += fmt::format(
            "{} __asm__({});\n", head(id, names_[id]),
            string_literal(function.is_defined ? link_name(function) : "logicov_stub_" + function.symbol));
    }
    return code;
  }

  [[nodiscard]] std::string globals() const {
    std::string code;
    for (const GlobalId id : unit_.globals.ids()) {
      const Global& global = unit_.globals[id];
      if (is_state(global))
        code += fmt::format("{}{}{} __asm__({});\n", global.is_defined ? "extern " : "",
                            global.is_thread_local ? "__thread " : "",
                            names_.declare(global.type, names_[id], true), string_literal(link_name(global)));
    }
    return code;
  }

  [[nodiscard]] bool is_output(TypeId id) const {
    const Type& type = unit_.types[id];
    return type.kind == TypeKind::pointer && !type.target_is_const && !is_function_pointer(unit_.types, id);
  }

  [[nodiscard]] std::string member_for(FunctionId id) const {
    const Type& type = type_of(id);
    const bool is_void = unit_.types[type.target].kind == TypeKind::nothing;
    std::string arguments;
    for (std::size_t index = 0; const std::string& name : argument_names(unit_, id))
      arguments += names_.declare(type.parameters[index++], name, true) + "; ";
    return fmt::format(
        "  struct {{\n    LOGICOV_STUB_FIELDS({});\n{}  }} {};\n",
        is_void ? "int" : names_.declare(type.target, "", true),
        arguments.empty() ? "" : fmt::format("    struct {{ {}}} call[logicov_kept_calls];\n", arguments),
        names_[id]);
  }

  /// What `STUB_WRITES` takes its places from.
  [[nodiscard]] std::string outputs_for(FunctionId id) const {
    std::string members;
    std::vector<std::string> values;
    const std::vector<std::string> names = argument_names(unit_, id);
    for (std::size_t index = 0; index < names.size(); ++index) {
      if (!is_output(type_of(id).parameters[index])) continue;
      const TypeId element = pointee_of(unit_.types, type_of(id).parameters[index]);
      members += fmt::format("__typeof__({})* {}; ", names_.declare(element, "", true), names[index]);
      values.push_back(fmt::format("LOGICOV_ARGUMENT({})", index));
    }
    return values.empty()
               ? ""
               : fmt::format("LOGICOV_UNUSED static const struct {{ {}}} logicov_outputs_{} = {{{}}};\n",
                             members, names_[id], fmt::join(values, ", "));
  }

  [[nodiscard]] std::string ending_of(FunctionId id) const {
    const Type& type = type_of(id);
    if (unit_.functions[id].never_returns) return "  logicov_abort();\n";
    if (unit_.types[type.target].kind == TypeKind::nothing) return "";
    std::string code = fmt::format("  if (stub.{}.result_count == 0) return ({}){{0}};\n", names_[id],
                                   names_.declare(type.target, "", true));
    if (allocates(unit_.types, unit_.functions[id].type)) {
      std::string old = "NULL";
      std::vector<std::string> sizes;
      for (std::size_t index = 0; const std::string& name : argument_names(unit_, id)) {
        const TypeId parameter = type.parameters[index++];
        if (is_void_pointer(unit_.types, parameter) && !unit_.types[parameter].target_is_const) old = name;
        if (unit_.types[parameter].may_be_size()) sizes.push_back(name);
      }
      code += fmt::format(
          "  if (LOGICOV_RESULT({}) == logicov_new_block) return logicov_block_for({}, {}, (const "
          "size_t[]){{{}}});\n",
          names_[id], old, sizes.size(), fmt::join(sizes, ", "));
    }
    return code + fmt::format("  return LOGICOV_RESULT({});\n", names_[id]);
  }

  [[nodiscard]] std::string definition_of(FunctionId id) const {
    const Function& function = unit_.functions[id];
    const std::string stub = "stub." + names_[id];
    std::string body;
    std::string operands;
    std::string outputs;
    const std::vector<std::string> names = argument_names(unit_, id);
    for (std::size_t index = 0; index < names.size(); ++index) {
      const TypeId type = type_of(id).parameters[index];
      body += fmt::format("  if ({0}.calls < logicov_kept_calls) {0}.call[{0}.calls].{1} = {1};\n", stub,
                          names[index]);
      const Operand::Kind kind = logged_as(unit_, id, index);
      operands += kind == Operand::Kind::any
                      ? "ANY_VALUE, "
                      : (kind == Operand::Kind::number ? "" : "(uintptr_t)") + names[index] + ", ";
      outputs += (is_output(type) ? "(void*)" + names[index] : "NULL") + ", ";
    }
    if (unit_.logs_calls_of(id))
      body += fmt::format(
          "  logicov_effect(logicov_call_mark, logicov_stub_names.{}, {}, (const "
          "logicov_number[]){{{}0}});\n",
          names_[id], names.size(), operands);
    body += fmt::format("  logicov_do_writes({0}.writes, {0}.calls++, (void* const[]){{{1}NULL}});\n{2}",
                        stub, outputs, ending_of(id));
    const std::string start = head(id, function.is_callback ? names_[id] : "logicov_stand_in_" + names_[id]);
    return fmt::format("\n{}{}{} {{\n{}}}\n", outputs_for(id),
                       function.is_callback ? "LOGICOV_UNUSED static "
                                            : fmt::format("{} __asm__({});\n", start,
                                                          string_literal("logicov_stub_" + function.symbol)),
                       start, body);
  }

  [[nodiscard]] std::string stubs() const {
    if (stubs_.empty()) return "";
    std::string members;
    std::string name_members;
    std::vector<std::string> texts;
    std::string definitions;
    for (const FunctionId id : stubs_) {
      members += member_for(id);
      name_members += fmt::format("  char {}[{}];\n", names_[id], names_[id].size() + 1);
      texts.push_back(string_literal(names_[id]));
      definitions += definition_of(id);
    }
    const std::string stub_names = fmt::format(
        "\nLOGICOV_UNUSED static const struct {{\n{}}} logicov_stub_names LOGICOV_FLASH = {{{}}};\n",
        name_members, fmt::join(texts, ", "));
    return fmt::format("static struct {{\n{}}} stub;\n{}{}", members, stub_names, definitions);
  }

  [[nodiscard]] std::string restoration() const {
    std::string sizes;
    std::string visits;
    for (const GlobalId id : restored_globals(report_)) {
      sizes += fmt::format("sizeof {} + ", names_[id]);
      visits += fmt::format("  logicov_visit(&{0}, sizeof {0});\n", names_[id]);
    }
    constexpr std::string_view kErrorNumber =
        "#include <errno.h>\nvoid logicov_set_errno(int number) { errno = number; }\n"
        "#ifndef __GLIBC__\nint* __errno_location(void) { return &errno; }\n#endif\n";
    return fmt::format(
        "\n// Each test starts from the unit's initial state.\nunsigned char logicov_initial_values[{}1];\n"
        "void logicov_visit_variables(void (*logicov_visit)(volatile void*, size_t)) {{\n{}}}\n"
        "void logicov_reset_stubs(void) {{{}}}\n{}",
        sizes, visits.empty() ? "  (void)logicov_visit;\n" : visits,
        stubs_.empty() ? "" : " logicov_clear(stub); ",
        std::ranges::any_of(unit_.globals, is_error_number)
            ? kErrorNumber
            : "void logicov_set_errno(int number) { (void)number; }\n");
  }

  const Report& report_;
  const Unit& unit_;
  const Names& names_;
  std::vector<FunctionId> stubs_;
};

}  // namespace

std::string c_side(const Report& report, const Names& names, Framework framework) {
  std::string code = CHeaderWriter(report, names).write();
  if (framework != Framework::unity) return code;
  return fmt::format(
      "\n// Unity's runner includes this header too, and must not define the stubs again.\n"
      "#ifdef LOGICOV_TEST_FILE\n{}#endif\n",
      code);
}

}  // namespace logicov::emit
