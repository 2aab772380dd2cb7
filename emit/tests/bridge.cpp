#include "emit/tests/bridge.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "emit/tests/literals.h"
#include "emit/tests/plan_queries.h"
#include "emit/tests/printers/printer.h"
#include "emit/tests/type_declarations.h"
#include "model/error_number.h"

namespace logicov::emit {
namespace {

/// Larger globals are restored between tests only if a test changes them.
constexpr std::uint64_t kMaxRestoredBytes = 1U << 20U;

/// The support header stands in for these, so that it can make an allocation fail, free what is left, and
/// keep the coverage of a process that ends.
bool is_wrapped(const Function& function) {
  constexpr std::array kWrapped{"malloc", "calloc",  "realloc", "reallocarray", "free",
                                "strdup", "strndup", "_exit",   "_Exit"};
  return !function.is_defined && std::ranges::count(kWrapped, function.symbol) != 0;
}

/// A definition that would take the place of the test program's own, or of the C library's.
bool is_renamed(const Function& function) {
  return function.is_defined && !function.is_static && function.name == function.symbol &&
         (function.name == "main" || function.is_library);
}

bool is_state(const Global& global) {
  return (!global.is_const || !global.is_defined) && !is_error_number(global) &&
         (global.is_portable || !global.is_defined);
}

std::string link_name(const Function& function) {
  return function.is_static || is_renamed(function) || function.hides_library
             ? "logicov_unit_" + function.name
             : function.symbol;
}

std::string link_name(const Global& global) {
  return !global.is_defined ? "logicov_stub_" + global.symbol
         : global.is_static ? "logicov_unit_" + global.name
                            : global.symbol;
}

std::string alias(const std::string& name, const std::string& link, const std::string& symbol,
                  bool is_thread_local = false) {
  return fmt::format("extern {}__typeof__({}) {} __attribute__((alias({})));\n",
                     is_thread_local ? "__thread " : "", name, link, string_literal(symbol));
}

std::string redirection(const std::string& symbol, std::string_view prefix) {
  return fmt::format("__asm__({});\n", string_literal(fmt::format(".weakref {0}, {1}{0}", symbol, prefix)));
}

constexpr std::string_view kRedirectionNote = "/* In this file alone, these lead to the tests' stand-ins. */";

/// Each symbol that the test program stands in for, with the prefix of the stand-in's name.
std::map<std::string, std::string_view> stand_ins(const Report& report) {
  const bool may_fail =
      std::ranges::any_of(report.tests, [](const Test& test) { return test.plan.failing_allocation != 0; });
  std::map<std::string, std::string_view> prefixes;
  for (const Function& function : report.unit.functions) {
    if (!is_wrapped(function)) continue;
    if (!report.unit.is_included_by_tests()) {
      prefixes[function.symbol] = "logicov_";
    } else if (may_fail && function.symbol != "free" && !function.symbol.starts_with('_')) {
      // The support code is in the same object file, so its own calls of the allocator are redirected too.
      prefixes[function.symbol] = "logicov_cpp_";
    }
  }
  for (const FunctionId stub : report.stubs) {
    if (report.unit.stand_in_for(stub) == nullptr)
      prefixes[report.unit.functions[stub].symbol] = "logicov_stub_";
  }
  for (const Global& global : report.unit.globals) {
    if (!global.is_defined) prefixes[global.symbol] = "logicov_stub_";
  }
  return prefixes;
}

std::string section(std::string_view comment, const std::string& code) {
  return code.empty() ? "" : fmt::format("\n{}\n{}", comment, code);
}

/// The test program needs the library's own `malloc` or `write`. GCC's pragma would need an earlier
/// declaration.
std::string library_name_macros(const Unit& unit) {
  std::string code;
  for (const Function& function : unit.functions) {
    if (function.hides_library) code += fmt::format("#define {} {}\n", function.name, link_name(function));
  }
  return code;
}

std::string target_guard(const Unit& unit, Framework framework) {
  if (unit.target.empty()) return "";
  return fmt::format(
      "\n// Starts a test that would go otherwise on x86-64 than on the target.\n"
      "#ifdef __x86_64__\n#define ONLY_ON_TARGET() {}\n#else\n#define ONLY_ON_TARGET()\n#endif\n",
      printer_for(framework).skip({string_literal("This holds only on the target.")}));
}

class HeaderWriter {
 public:
  HeaderWriter(const Report& report, const Names& names, Framework framework)
      : unit_(report.unit), names_(names), stubs_(report.stubs) {
    std::erase_if(stubs_, [&](FunctionId stub) { return is_mocked(unit_, stub, framework); });
    for (const Test& test : report.tests) {
      for_each_value(test.plan, [&](const Value& value) {
        const auto function = static_cast<FunctionId>(value.target);
        if (value.kind == Value::Kind::function && unit_.functions[function].is_callback &&
            std::ranges::count(stubs_, function) == 0)
          stubs_.push_back(function);
      });
      for (const Object& object : test.plan.objects) {
        if (object.global) changed_.insert(*object.global);
      }
    }
  }

  [[nodiscard]] std::string write() const {
    return (unit_.is_included_by_tests()
                ? ""
                : type_declarations(names_) + section("// The unit's functions.", functions())) +
           section("// Its globals.", globals()) +
           section("// What it calls but does not define. Tests script these through `stub`.", stubs()) +
           restoration();
  }

 private:
  [[nodiscard]] std::string signature(FunctionId id, const std::vector<std::string>& parameter_names) const {
    const Type& type = unit_.types[unit_.functions[id].type];
    std::vector<std::string> parameters;
    parameters.reserve(type.parameters.size() + 1);
    for (std::size_t index = 0; index < type.parameters.size(); ++index)
      parameters.push_back(names_.declare(type.parameters[index], parameter_names[index], true));
    if (type.is_variadic) parameters.emplace_back("...");
    return names_.declare(type.target, fmt::format("{}({})", names_[id], fmt::join(parameters, ", ")), true);
  }

  [[nodiscard]] std::vector<std::string> parameter_names(FunctionId id) const {
    const Function& function = unit_.functions[id];
    NamePool pool;
    pool.take("stub");
    std::vector<std::string> names;
    names.reserve(function.parameters.size());
    for (std::size_t index = 0; index < unit_.types[function.type].parameters.size(); ++index) {
      names.push_back(pool.take(index < function.parameters.size()
                                    ? identifier(function.parameters[index].name)
                                    : fmt::format("arg{}", index + 1)));
    }
    return names;
  }

  [[nodiscard]] std::string functions() const {
    std::string code;
    for (const FunctionId id : unit_.functions.ids()) {
      if (!unit_.functions[id].is_subject) continue;
      code += fmt::format("{} __asm__({});\n", signature(id, parameter_names(id)),
                          string_literal(link_name(unit_.functions[id])));
    }
    return code;
  }

  [[nodiscard]] std::string globals() const {
    std::string code;
    for (const GlobalId id : unit_.globals.ids()) {
      const Global& global = unit_.globals[id];
      if (!is_state(global) || (unit_.is_included_by_tests() && global.is_defined)) continue;
      code += fmt::format(
          "{} {}{} __asm__({});\n", global.is_defined ? "extern" : "LOGICOV_STUB",
          global.is_thread_local ? "__thread " : "",
          names_.declare(global.type, unit_.is_included_by_tests() ? link_name(global) : names_[id], true),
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
      members += fmt::format("  logicov::Stub<{}> {};\n", fmt::join(types, ", "), names_[id]);

      if (stand_in != nullptr) continue;
      const std::vector<std::string> parameters = parameter_names(id);
      const std::string head = signature(id, parameters);
      const std::string forward =
          fmt::format("logicov::lasting<Stubs>().{}({});", names_[id], fmt::join(parameters, ", "));
      if (!function.is_callback)
        definitions +=
            fmt::format("\ninline {} __asm__({});", head, string_literal("logicov_stub_" + function.symbol));
      definitions +=
          fmt::format("\nLOGICOV_STUB_FUNCTION {} {{\n  {}\n}}\n", head,
                      function.never_returns ? forward + "\n  std::abort();" : "return " + forward);
    }
    return stubs_.empty()
               ? ""
               : fmt::format("struct Stubs {{\n{}}};\ninline Stubs& stub = logicov::lasting<Stubs>();\n{}",
                             members, definitions);
  }

  [[nodiscard]] std::string restoration() const {
    std::string code = stubs_.empty() ? "" : "  logicov::reset_between_tests(stub),\n";
    for (const GlobalId id : unit_.globals.ids()) {
      const Global& global = unit_.globals[id];
      if (is_state(global) && (unit_.types[global.type].size <= kMaxRestoredBytes || changed_.contains(id))) {
        code += fmt::format("  logicov::restore_between_tests({}),\n", names_[id]);
      }
    }
    return code.empty() ? ""
                        : fmt::format(
                              "\n// Each test starts from the unit's initial state.\nLOGICOV_STUB const bool "
                              "fresh[] = {{\n{}}};\n",
                              code);
  }

  const Unit& unit_;
  const Names& names_;
  std::vector<FunctionId> stubs_;
  std::set<GlobalId> changed_;
};

}  // namespace

Wrapper wrapper_of(const Report& report, const LinkedFile& file) {
  std::string code;
  for (const auto& [symbol, prefix] : stand_ins(report)) {
    if (std::ranges::count(file.imports, symbol) != 0) code += redirection(symbol, prefix);
  }
  std::string renamings = library_name_macros(report.unit);
  for (const std::string& name : file.hidden)
    renamings += fmt::format("#define {0} logicov_real_{0}\n", name);
  return {section("/* The test program has a `main` of its own. */", "#define main logicov_linked_main\n") +
              section("/* The unit calls stubs in place of these. */", renamings),
          section(kRedirectionNote, code)};
}

Wrapper wrapper_of(const Report& report) {
  const Unit& unit = report.unit;
  std::string renamings = library_name_macros(unit);
  std::string aliases;

  for (const Function& function : unit.functions) {
    if (is_renamed(function))
      renamings += fmt::format("#pragma redefine_extname {} {}\n", function.name, link_name(function));
    // GCC renames only what is declared before its definition.
    if (is_renamed(function) && function.name == "main") {
      const std::string declaration = Names(unit).declare(function.type, "main");
      renamings += (function.parameters.empty() ? declaration.substr(0, declaration.size() - 1) + "void)"
                                                : declaration) +
                   ";\n";
    }
    if (!function.is_portable) continue;
    if (function.is_subject && function.is_static)
      aliases += alias(function.name, link_name(function), function.symbol);
    if (function.is_subject && function.is_inline && !function.is_static)
      aliases += fmt::format("extern __typeof__({0}) {0};\n", function.name);
  }

  for (const Global& global : unit.globals) {
    if (global.is_defined && global.is_static && is_state(global))
      aliases += alias(global.name, link_name(global), global.symbol, global.is_thread_local);
  }
  return {
      section("/* The test program and the C library keep their own functions of these names. */", renamings),
      section("/* Link names for what has none. */", aliases) + redirections(report)};
}

std::string test_side(const Report& report, const Names& names, const std::string& space,
                      Framework framework) {
  return target_guard(report.unit, framework) + fmt::format("\nnamespace {0} {{\n{1}\n}}  // namespace {0}\n",
                                                            space,
                                                            HeaderWriter(report, names, framework).write());
}

std::string redirections(const Report& report) {
  std::string code;
  for (const auto& [symbol, prefix] : stand_ins(report)) code += redirection(symbol, prefix);
  std::string weak;
  for (const std::string& symbol : report.unit.unresolved)
    weak += fmt::format("__asm__({});\n", string_literal(".weak " + symbol));
  return section(kRedirectionNote, code) +
         section("/* Nothing defines these, and no test needs them. */", weak);
}

}  // namespace logicov::emit
