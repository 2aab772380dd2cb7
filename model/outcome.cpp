#include "model/outcome.h"

#include <set>
#include <utility>

namespace logicov::inline model {

StoredTest stored_test_of(const Report& report, const Test& test) {
  StoredTest stored_test{.plan = test.plan, .detects = test.detects};
  stored_test.plan.calls.resize(test.plan.calls.size() - test.checks);
  for (const Purpose& purpose : test.purposes) {
    const Requirement& requirement = report.requirements[purpose.requirement];
    if (report.unit.probes[requirement.probe].compares_runs()) stored_test.mutants.push_back(requirement.id);
  }
  return stored_test;
}

std::vector<Outcome> outcomes_of(const Report& report) {
  std::map<FunctionId, Outcome> by_function;
  std::set<std::pair<FunctionId, std::size_t>> shown;
  for (std::size_t index = 0; index < report.requirements.size(); ++index) {
    const Requirement& requirement = report.requirements[index];
    Outcome& outcome = by_function[requirement.function];
    Verdict verdict = report.verdicts[index];
    for (const Evidence& evidence : verdict.evidence) {
      if (evidence.given.empty() && shown.emplace(requirement.function, evidence.test).second)
        outcome.stored_tests.push_back(stored_test_of(report, report.tests[evidence.test]));
    }
    if (verdict.status == Status::covered) continue;
    if (verdict.finding) {
      outcome.findings.push_back(report.findings[*verdict.finding]);
      verdict.finding = outcome.findings.size() - 1;
    }
    outcome.leftovers.emplace(requirement.id, std::move(verdict));
  }
  if (by_function.empty()) return {};
  for (const Finding& finding : report.findings) {
    const auto owner = by_function.find(finding.function);
    (owner != by_function.end() ? owner : by_function.begin())->second.findings.push_back(finding);
  }
  std::vector<Outcome> outcomes;
  for (auto& [function, outcome] : by_function) {
    outcome.function = function;
    outcome.errors = report.errors;
    outcome.cut_short = report.cut_short;
    outcomes.push_back(std::move(outcome));
  }
  return outcomes;
}

}  // namespace logicov::inline model
