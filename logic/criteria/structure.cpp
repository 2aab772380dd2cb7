#include "logic/criteria/structure.h"

#include <fmt/format.h>

#include "logic/criterion.h"

namespace logicov::logic {

std::vector<Requirement> function_entries(Unit& unit) {
  std::vector<Requirement> requirements;
  for (const ProbeId probe : unit.probes.ids()) {
    if (unit.probes[probe].kind != ProbeKind::entry) continue;
    const std::string& name = unit.functions[unit.probes[probe].function].name;
    requirements.push_back(passing(unit, probe, name + ":function", fmt::format("`{}` is entered", name)));
  }
  return requirements;
}

std::vector<Requirement> switch_cases(Unit& unit) {
  std::vector<Requirement> requirements;
  for (const Switch& statement : unit.switches) {
    const auto add = [&](ProbeId probe, const std::string& label) {
      const std::string& function = unit.functions[statement.function].name;
      requirements.push_back(
          passing(unit, probe, requirement_id(function, "case", statement.text, statement.ordinal, label),
                  fmt::format("`{}` selects `{}`", statement.text, unit.probes[probe].text)));
    };
    for (const Switch::Case& label : statement.cases) add(label.probe, fmt::format("{:#x}", label.low));
    add(statement.otherwise, "default");
  }
  return requirements;
}

}  // namespace logicov::logic
