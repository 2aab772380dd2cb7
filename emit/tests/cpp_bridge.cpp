#include "emit/tests/cpp_bridge.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <array>

#include "emit/tests/bridge.h"
#include "emit/tests/literals.h"
#include "emit/tests/plan_queries.h"
#include "emit/tests/printers/printer.h"
#include "emit/tests/test_side.h"

namespace logicov::emit {
namespace {

/// The replacements that the standard allows, for a test that lets one `new` fail.
constexpr std::string_view kReplacedNew = R"(
// A test makes one of these fail.
void* operator new(std::size_t size, const std::nothrow_t&) noexcept { return logicov::new_unless_failing(size); }
void* operator new[](std::size_t size, const std::nothrow_t&) noexcept { return logicov::new_unless_failing(size); }
void* operator new(std::size_t size) {
  void* block = logicov::new_unless_failing(size);
  return block != nullptr ? block : throw std::bad_alloc();
}
void* operator new[](std::size_t size) { return operator new(size); }
void operator delete(void* block) noexcept { std::free(block); }
void operator delete[](void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t) noexcept { std::free(block); }
void operator delete[](void* block, std::size_t) noexcept { std::free(block); }
)";

std::string definition(const StandIn& stand_in, const Names& names, const std::string& space) {
  const auto call_of = [&](FunctionId stub, const std::vector<std::string>& arguments) {
    return fmt::format("logicov::lasting<{}::Stubs>().{}({})", space, names[stub],
                       fmt::join(arguments, ", "));
  };
  std::vector<std::string> calls{call_of(stand_in.stub, stand_in.arguments)};
  for (const StandIn::SideEffect& effect : stand_in.side_effects) calls.push_back(call_of(effect.stub, {}));
  return fmt::format("{} {{ {} }}\n", stand_in.head, filled(stand_in.body, calls));
}

std::string mock_method(const StandIn& stand_in, Framework framework) {
  tree::MockMethod method{
      .result = stand_in.result_type, .name = stand_in.method, .qualifiers = stand_in.qualifiers};
  for (const StandIn::Parameter& parameter : stand_in.parameters) method.parameters.push_back(parameter.type);
  return printer_for(framework).mock_method(method) + ";\n";
}

}  // namespace

std::set<std::string> mocks_in(const Report& report) {
  std::set<std::string> mocks;
  for (const Test& test : report.tests) {
    for (const Call& call : test.plan.calls) {
      if (const Adapter* adapter = adapter_of(report.unit, call)) mocks.insert(adapter->mock);
    }
  }
  mocks.erase("");
  return mocks;
}

std::string after_cpp_unit(const Report& report, const Names& names, const std::string& space,
                           Framework framework) {
  const Unit& unit = report.unit;
  const std::set<std::string> mocks = mocks_in(report);
  std::string code;
  if (!unit.macros.empty())
    code += fmt::format("\n// These could spoil the headers below.\n#undef {}\n",
                        fmt::join(unit.macros, "\n#undef "));
  for (const std::string& header : unit.library_headers) code += fmt::format("#include <{}>\n", header);
  const FrameworkTraits& traits = printer_for(framework).traits();
  code += mocks.empty() || !traits.has_mocks ? "\n" : fmt::format("\n#include {}\n\n", traits.mock_header);
  const auto is_needed_by_tests = [&](FunctionId stub) {
    constexpr std::array kNames{"fflush", "fork", "waitpid", "setrlimit", "signal", "mmap", "msync"};
    return std::ranges::count(kNames, unit.functions[stub].name) != 0;
  };
  if (std::ranges::any_of(report.stubs, is_needed_by_tests)) code += "#define LOGICOV_AVOID_STUBS\n";
  code += "#include \"logicov.h\"\n" + test_side(report, names, space, framework) + redirections(report);

  std::string definitions;
  for (const StandIn& stand_in : unit.stand_ins) {
    if (stand_in.mock.empty() && !stand_in.is_side_effect())
      definitions += definition(stand_in, names, space);
  }
  for (const std::string& constant : unit.constants) definitions += constant + '\n';
  if (!definitions.empty()) code += "\n// The unit only declares these.\n" + definitions;

  const auto fails_new = [](const Test& test) {
    return std::ranges::any_of(test.plan.calls, &Call::fails_new);
  };
  if (std::ranges::any_of(report.tests, fails_new)) code += kReplacedNew;

  for (const std::string& mock : mocks) {
    code += '\n' + unit.mocks.at(mock).head;
    for (const StandIn& method : unit.stand_ins) {
      if (method.mock == mock && !method.is_side_effect())
        code += "  " + (is_mocked(unit, method.stub, framework) ? mock_method(method, framework)
                                                                : definition(method, names, space));
    }
    code += "};\n";
  }
  return code;
}

}  // namespace logicov::emit
