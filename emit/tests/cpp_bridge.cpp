#include "emit/tests/cpp_bridge.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "emit/tests/bridge.h"
#include "emit/tests/literals.h"
#include "emit/tests/macros.h"
#include "emit/tests/plan_text.h"

namespace logicov::emit {
namespace {

std::string definition(const StandIn& stand_in, const Names& names, const std::string& space) {
  const std::string call = fmt::format("logicov::lasting<{}::Stubs>().{}({})", space, names[stand_in.stub],
                                       fmt::join(stand_in.arguments, ", "));
  return fmt::format("{} {{ {} }}\n", stand_in.head, filled(stand_in.body, call));
}

std::string mock_method(const StandIn& method) {
  std::vector<std::string> types;
  types.reserve(method.parameters.size());
  for (const StandIn::Parameter& parameter : method.parameters)
    types.push_back(as_macro_argument(parameter.type));
  return fmt::format("MOCK_METHOD({}, {}, ({}), ({}));\n", as_macro_argument(method.result_type),
                     method.method, fmt::join(types, ", "), method.qualifiers);
}

}  // namespace

std::set<std::string> mocks_in(const Report& report) {
  std::set<std::string> mocks;
  for (const Test& test : report.tests) {
    for (const Call& call : test.plan.calls) {
      if (report.unit.is_cpp) mocks.insert(report.unit.functions[call.function].adapter->mock);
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
  code += mocks.empty() || framework != Framework::gtest ? "\n" : "\n#include <gmock/gmock.h>\n\n";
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
        code += "  " + (is_mocked(unit, method.stub, framework) ? mock_method(method)
                                                                : definition(method, names, space));
    }
    code += "};\n";
  }
  return code;
}

}  // namespace logicov::emit
