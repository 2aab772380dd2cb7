#include "emit/tests/suite_queries.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "emit/tests/link_names.h"
#include "emit/tests/names.h"

namespace logicov::emit {

std::vector<FunctionId> stubs_of(const Report& report) {
  const Unit& unit = report.unit;
  std::vector<FunctionId> stubs = report.stubs;
  std::erase_if(stubs, [&](FunctionId stub) { return unit.functions[stub].hardware != Hardware::none; });
  for (const Test& test : report.tests) {
    for_each_value(test.plan, [&](const Value& value) {
      const auto function = static_cast<FunctionId>(value.target);
      if (value.kind == Value::Kind::function && unit.functions[function].is_callback &&
          std::ranges::count(stubs, function) == 0)
        stubs.push_back(function);
    });
  }
  return stubs;
}

std::vector<GlobalId> restored_globals(const Report& report) {
  // Larger globals are restored only if a test changes them.
  constexpr std::uint64_t kMaxRestoredBytes = 1U << 20U;
  std::set<GlobalId> changed;
  for (const Test& test : report.tests) {
    for (const Object& object : test.plan.objects) {
      if (object.global) changed.insert(*object.global);
    }
  }
  std::vector<GlobalId> restored;
  for (const GlobalId id : report.unit.globals.ids()) {
    const Global& global = report.unit.globals[id];
    if (is_state(global) &&
        (report.unit.types[global.type].size <= kMaxRestoredBytes || changed.contains(id)))
      restored.push_back(id);
  }
  return restored;
}

std::vector<std::string> argument_names(const Unit& unit, FunctionId function) {
  const std::vector<Parameter>& parameters = unit.functions[function].parameters;
  NamePool pool;
  pool.take("stub");
  std::vector<std::string> names;
  for (std::size_t index = 0; index < unit.types[unit.functions[function].type].parameters.size(); ++index)
    names.push_back(pool.take(index < parameters.size() ? identifier(parameters[index].name)
                                                        : fmt::format("arg{}", index + 1)));
  return names;
}

}  // namespace logicov::emit
