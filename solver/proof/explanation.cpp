#include "solver/proof/explanation.h"

#include <fmt/format.h>

#include <algorithm>

#include "logic/rows.h"

namespace logicov::solver {
namespace {

std::optional<ProbeId> major_probe(const Unit& unit, const Requirement& requirement) {
  const Probe& probe = unit.probes[requirement.probe];
  if (probe.kind == ProbeKind::clause) return requirement.probe;
  if (!requirement.major) return std::nullopt;
  return unit.predicates[probe.predicate].clauses[*requirement.major].probe;
}

std::string impossible_part(const Unit& unit, const Requirement& requirement, const Refutation& refutation) {
  if (requirement.ways.empty())
    return fmt::format("no rows of the truth table show that {}", requirement.goal);
  if (!refutation.is_reached && unit.probes[requirement.probe].kind != ProbeKind::watch)
    return fmt::format("no input reaches `{}`", unit.probes[requirement.probe].text);
  if (requirement.ways.front().sets.size() == 1)
    return fmt::format("there is no input for which {}", requirement.goal);
  if (refutation.missing.size() != 1 || requirement.ways.size() != 1) {
    return fmt::format("no two inputs show that {}", requirement.goal);
  }
  Row row(unit.letters_of(requirement.probe), kNoValue);
  row[*requirement.major] = kTrue;
  return fmt::format("no input makes `{}` {}{}", unit.probes[*major_probe(unit, requirement)].text,
                     logic::contains(*refutation.missing.front(), row),
                     row.size() == 1 ? "" : " in a row that could be half of its pair");
}

}  // namespace

std::string absence_clause(const std::set<Undefined>& behaviours, std::string_view where) {
  std::vector<std::string_view> names;
  for (const Undefined behaviour : behaviours) names.push_back(name_of(behaviour));
  return names.empty()
             ? ""
             : fmt::format("; assuming no undefined behaviour {} ({})", where, fmt::join(names, "; "));
}

void explain(const Unit& unit, const Requirement& requirement, const Refutation& refutation,
             Verdict& verdict) {
  // A clause that folds to a constant has no premise, yet it is what the proof is about.
  const std::optional<ProbeId> major = major_probe(unit, requirement);
  if (verdict.conflict.empty() && major && refutation.is_reached) verdict.conflict.push_back(*major);

  std::vector<std::string> named;
  for (const ProbeId probe : verdict.conflict) {
    std::string name =
        fmt::format("`{}` (line {})", unit.probes[probe].text, unit.probes[probe].location.line);
    if (std::ranges::find(named, name) == named.end()) named.push_back(std::move(name));
  }
  verdict.reason = impossible_part(unit, requirement, refutation);
  if (named.size() > 1) {
    verdict.reason +=
        fmt::format(": {} and {} conflict", fmt::join(named.begin(), named.end() - 1, ", "), named.back());
  } else if (!named.empty() && !requirement.ways.empty() && verdict.conflict.front() != major) {
    verdict.reason += fmt::format(": {} rules it out", named.front());
  }
  if (verdict.assumes_user)
    verdict.reason += fmt::format("; only under the assumption `{}`", fmt::join(unit.assumptions, "`, `"));
  verdict.reason += absence_clause(verdict.assumed_absent, "before it");
}

}  // namespace logicov::solver
