#include "emit/tests/bridge.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <set>

#include "emit/tests/link_names.h"
#include "emit/tests/literals.h"
#include "emit/tests/names.h"
#include "emit/tests/section.h"

namespace logicov::emit {
namespace {

/// Calls of these go to functions in logicov.h, which can make an allocation fail, free what a test leaves
/// allocated, and write the coverage data of a process that exits.
bool is_wrapped(const Function& function) {
  constexpr std::array kWrapped{"malloc", "calloc",  "realloc", "reallocarray", "free",
                                "strdup", "strndup", "_exit",   "_Exit"};
  return !function.is_defined && std::ranges::count(kWrapped, function.symbol) != 0;
}

std::string alias(const std::string& name, const std::string& link, const std::string& symbol,
                  bool is_thread_local = false) {
  return fmt::format("extern {}__typeof__({}) {} __attribute__((alias({})));\n",
                     is_thread_local ? "__thread " : "", name, link, string_literal(symbol));
}

std::string redirection(const std::string& symbol, std::string_view prefix) {
  return fmt::format("__asm__({});\n", string_literal(fmt::format(".weakref {0}, {1}{0}", symbol, prefix)));
}

std::string weak_references(const std::vector<std::string>& symbols) {
  std::string code;
  for (const std::string& symbol : std::set(symbols.begin(), symbols.end()))
    code += fmt::format("__asm__({});\n", string_literal(".weak " + symbol));
  return section("/* Nothing defines these, and no test needs them. */", code);
}

constexpr std::string_view kRedirectionNote = "/* In this file alone, these lead to the tests' stand-ins. */";

/// Each symbol that the test program stands in for, with the prefix of the stand-in's name.
std::map<std::string, std::string_view> stand_ins(const Report& report) {
  const bool may_fail =
      std::ranges::any_of(report.tests, [](const Test& test) { return test.plan.failing_allocation != 0; });
  std::map<std::string, std::string_view> prefixes;
  for (const Function& function : report.unit.functions) {
    if (!is_wrapped(function)) continue;
    if (!report.unit.tests_see_its_declarations()) {
      prefixes[function.symbol] = "logicov_";
    } else if (may_fail && function.symbol != "free" && !function.symbol.starts_with('_')) {
      // The support code is in the same object file, so its own calls of the allocator are redirected too.
      prefixes[function.symbol] = "logicov_cpp_";
    }
  }
  for (const FunctionId stub : report.stubs) {
    if (report.unit.stand_in_for(stub) == nullptr && report.unit.functions[stub].hardware == Hardware::none)
      prefixes[report.unit.functions[stub].symbol] = "logicov_stub_";
  }
  for (const Global& global : report.unit.globals) {
    if (!global.is_defined) prefixes[global.symbol] = "logicov_stub_";
  }
  return prefixes;
}

/// Renames the unit's own `malloc` or `write`, since the test program needs the library's. These are macros,
/// since GCC's `redefine_extname` works only on a function that has been declared before its definition.
std::string library_name_macros(const Unit& unit) {
  std::string code;
  for (const Function& function : unit.functions) {
    if (function.hides_library) code += fmt::format("#define {} {}\n", function.name, link_name(function));
  }
  return code;
}

}  // namespace

Wrapper wrapper_of(const Report& report, const LinkedFile& file) {
  std::string code;
  for (const auto& [symbol, prefix] : stand_ins(report)) {
    if (std::ranges::count(file.imports, symbol) != 0) code += redirection(symbol, prefix);
  }
  std::string renamings = library_name_macros(report.unit);
  for (const std::string& name : file.hidden) {
    if (!name.starts_with("_Z")) renamings += fmt::format("#define {0} logicov_real_{0}\n", name);
  }
  return {section("/* The test program has a `main` of its own. */", "#define main logicov_linked_main\n") +
              section("/* The unit calls stubs in place of these. */", renamings),
          section(kRedirectionNote, code) + weak_references(file.unresolved)};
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

std::string ending_redirections(const Report& report) {
  std::string code;
  const std::map<std::string, std::string_view> replaced = stand_ins(report);
  for (const std::string symbol : {"abort", "__assert_fail", "exit"}) {
    const auto defines = [&](const Function& function) {
      return function.is_defined && function.symbol == symbol;
    };
    if (!replaced.contains(symbol) && std::ranges::none_of(report.unit.functions, defines))
      code +=
          fmt::format("__asm__(\".weakref {}, logicov_{}\");\n", symbol, symbol == "exit" ? "exit" : "abort");
  }
  return section("/* These end a call, and not the program. */", code);
}

std::string redirections(const Report& report) {
  std::string code;
  for (const auto& [symbol, prefix] : stand_ins(report)) code += redirection(symbol, prefix);
  return section(kRedirectionNote, code) + weak_references(report.unit.unresolved);
}

}  // namespace logicov::emit
