// The pipeline from a source's text to its verdicts.
#pragma once

#include <string>
#include <vector>

#include "frontend/compile.h"
#include "logic/criterion.h"
#include "solver/unit_analysis.h"

namespace logicov {

inline Compiled compiled_for(const std::string& text, const Criterion& criterion,
                             const std::vector<std::string>& assumptions = {}) {
  Source source{.file = "unit.c", .text = text, .assumptions = assumptions};
  probe_for({&criterion}, source.readings, source.probings);
  return compile(source);
}

/// With no deadline, the result does not depend on how fast the machine is.
inline Report analyse(const std::string& text, const std::string& criterion = "mcdc",
                      const std::vector<std::string>& assumptions = {}, const GraphOptions& graph = {}) {
  const Criterion& wanted = criterion_named(criterion);
  Compiled compiled = compiled_for(text, wanted, assumptions);
  Report report{.unit = std::move(compiled.unit)};
  report.requirements = derive(report.unit, {&wanted}, {.graph = graph});
  solve(report, *compiled.module, {.budget = {.expected_work = 200'000'000}});
  return report;
}

/// One letter for each requirement: C, I or U.
inline std::string statuses(const Report& report) {
  std::string letters;
  for (const Verdict& verdict : report.verdicts) letters += "CIU"[static_cast<int>(verdict.status)];
  return letters;
}

}  // namespace logicov
