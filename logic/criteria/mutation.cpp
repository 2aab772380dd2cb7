#include "logic/criteria/mutation.h"

#include <fmt/format.h>
#include <boost/algorithm/string/erase.hpp>

#include "logic/criterion.h"

namespace logicov::logic {
namespace {

std::vector<Requirement> each_mutant(Unit& unit, ProbeKind kind, std::string_view criterion,
                                     std::string_view effect) {
  std::vector<Requirement> requirements;
  std::map<std::pair<FunctionId, std::string>, unsigned> ordinals;
  for (const MutantId id : unit.mutants.ids()) {
    const Mutant& mutant = unit.mutants[id];
    const std::string change = mutant.replacement.empty()
                                   ? fmt::format("deleting `{}`", mutant.original)
                                   : fmt::format("`{}` for `{}`", mutant.replacement, mutant.original);
    const std::string text = mutant.replacement.empty() ? change : "mutant " + change;
    const ProbeId probe = unit.probes.add(
        {.kind = kind, .function = mutant.function, .location = mutant.location, .text = text, .mutant = id});
    requirements.push_back(passing(
        unit, probe,
        requirement_id(unit.functions[mutant.function].name, criterion, change,
                       ++ordinals[{mutant.function, boost::erase_all_copy(change, " ")}], mutant.kind),
        fmt::format("{} {}", change, effect)));
  }
  return requirements;
}

}  // namespace

std::vector<Requirement> infections(Unit& unit) {
  return each_mutant(unit, ProbeKind::infection, "weak-mutation", "changes the state");
}

std::vector<Requirement> kills(Unit& unit) {
  return each_mutant(unit, ProbeKind::kill, "mutation", "fails a test");
}

}  // namespace logicov::logic
