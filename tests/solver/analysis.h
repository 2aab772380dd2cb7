// The pipeline from a source's text to its verdicts.
#pragma once

#include <string>
#include <vector>

#include "emit/wording/reasons.h"
#include "frontend/compile.h"
#include "logic/criterion.h"
#include "solver/unit_analysis.h"

namespace logicov {

inline frontend::Compiled compiled_for(const std::string& text, const logic::Criterion& criterion,
                                       const std::vector<std::string>& assumptions = {}) {
  frontend::Source source{.file = "unit.c", .text = text, .assumptions = assumptions};
  logic::probe_for({&criterion}, source.readings, source.probings);
  return frontend::compile(source);
}

/// With no deadline, the result does not depend on how fast the machine is.
inline Report analyse(const std::string& text, const std::string& criterion = "mcdc",
                      const std::vector<std::string>& assumptions = {}, const logic::GraphOptions& graph = {},
                      bool only_proves = false) {
  const logic::Criterion& wanted = logic::criterion_named(criterion);
  frontend::Compiled compiled = compiled_for(text, wanted, assumptions);
  Report report{.unit = std::move(compiled.unit)};
  report.requirements = logic::derive(report.unit, {&wanted}, {.graph = graph});
  solver::solve(report, *compiled.module,
                {.budget = {.expected_work = 200'000'000}, .only_proves = only_proves});
  return report;
}

inline std::string reason_at(const Report& report, std::size_t index) {
  return report.verdicts.at(index).status == Status::covered ? "" : emit::reason_text(report, index);
}

/// One letter for each requirement: C, I or U.
inline std::string statuses(const Report& report) {
  std::string letters;
  for (const Verdict& verdict : report.verdicts) letters += "CIU"[static_cast<int>(verdict.status)];
  return letters;
}

}  // namespace logicov
