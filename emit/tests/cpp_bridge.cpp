#include "emit/tests/cpp_bridge.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "emit/tests/bridge.h"
#include "emit/tests/literals.h"
#include "emit/tests/plan_queries.h"
#include "emit/tests/printers/printer.h"

namespace logicov::emit {
namespace {

std::string definition(const StandIn& stand_in, const Names& names, const std::string& space) {
  const std::string call = fmt::format("logicov::lasting<{}::Stubs>().{}({})", space, names[stand_in.stub],
                                       fmt::join(stand_in.arguments, ", "));
  return fmt::format("{} {{ {} }}\n", stand_in.head, filled(stand_in.body, call));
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
  const FrameworkTraits& traits = printer_for(framework).traits();
  code += mocks.empty() || !traits.has_mocks ? "\n" : fmt::format("\n#include {}\n\n", traits.mock_header);
  code += "#include \"logicov.h\"\n" + test_side(report, names, space, framework) + redirections(report);

  std::string definitions;
  for (const StandIn& stand_in : unit.stand_ins) {
    if (stand_in.mock.empty()) definitions += definition(stand_in, names, space);
  }
  if (!definitions.empty()) code += "\n// The unit only declares these.\n" + definitions;

  for (const std::string& mock : mocks) {
    code += '\n' + unit.mocks.at(mock);
    for (const StandIn& method : unit.stand_ins) {
      if (method.mock == mock)
        code += "  " + (is_mocked(unit, method.stub, framework) ? mock_method(method, framework)
                                                                : definition(method, names, space));
    }
    code += "};\n";
  }
  return code;
}

}  // namespace logicov::emit
