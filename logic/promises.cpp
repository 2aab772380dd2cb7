#include "logic/promises.h"

#include <fmt/format.h>

#include <boost/algorithm/string/erase.hpp>
#include <map>

namespace logicov::logic {

std::vector<Requirement> broken_promises(Unit& unit, const Derivation& derivation) {
  std::vector<Requirement> requirements;
  std::map<std::pair<FunctionId, std::string>, unsigned> ordinals;
  for (ContractCheck& check : unit.contracts) {
    if (!check.is_promise() || !derivation.wants_function(*check.subject)) continue;
    const Function& function = unit.functions[*check.subject];
    const std::string& condition = check.contract.condition;
    check.probe = unit.probes.add({ProbeKind::broken_promise, *check.subject, function.location, condition});
    requirements.push_back(
        passing(unit, *check.probe,
                requirement_id(function.name, "contract", condition,
                               ++ordinals[{*check.subject, boost::erase_all_copy(condition, " ")}], "broken"),
                fmt::format("`{}` is false on return", condition)));
    requirements.back().criterion = "contract";
  }
  return requirements;
}

}  // namespace logicov::logic
