// The pipeline from a source's text to its verdicts.
#pragma once

#include <string>
#include <vector>

#include "frontend/compile.h"
#include "logic/criterion.h"
#include "solver/solve.h"

namespace logicov {

/// With no deadline, the result does not depend on how fast the machine is.
inline Report analyse(const std::string& text, const std::string& criterion = "mcdc",
                      const std::vector<std::string>& assumptions = {}) {
  const Criterion& wanted = criterion_named(criterion);
  Compiled compiled =
      compile({.file = "unit.c", .text = text, .readings = {wanted.reading}, .assumptions = assumptions});
  Report report{.unit = std::move(compiled.unit)};
  report.requirements = derive(report.unit, {&wanted});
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
