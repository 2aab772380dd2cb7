#include "model/report.h"

#include <algorithm>
#include <utility>

namespace logicov::inline model {

std::optional<ProbeId> major_probe(const Unit& unit, const Requirement& requirement) {
  const Probe& probe = unit.probes[requirement.probe];
  if (probe.kind == ProbeKind::clause) return requirement.probe;
  if (!requirement.major) return std::nullopt;
  return unit.predicates[probe.predicate].clauses[*requirement.major].probe;
}

std::optional<Reason> reason_if_unprobed(const Unit& unit, const Requirement& requirement) {
  const std::string_view obstacle = unit.obstacle_at(requirement.probe);
  if (obstacle.empty()) return std::nullopt;
  const bool is_path = unit.probes[requirement.probe].kind == ProbeKind::watch;
  return Reason{is_path ? ReasonKind::too_many_paths : ReasonKind::unobservable, std::string(obstacle),
                requirement.location.line};
}

void settle_fallbacks(Report& report) {
  for (std::size_t index = 1; index < report.requirements.size(); ++index) {
    if (!report.requirements[index].is_fallback) continue;
    const std::size_t spare = report.verdicts[index - 1].status == Status::infeasible ? index - 1 : index;
    report.verdicts[spare] = {Status::spare};
  }
}

void drop_spares(Report& report) {
  std::vector<std::size_t> renumbered;
  std::size_t kept = 0;
  for (std::size_t index = 0; index < report.verdicts.size(); ++index) {
    renumbered.push_back(kept);
    if (report.verdicts[index].status == Status::spare) continue;
    std::swap(report.requirements[kept], report.requirements[index]);
    std::swap(report.verdicts[kept++], report.verdicts[index]);
  }
  report.requirements.resize(kept);
  report.verdicts.resize(kept);
  for (Test& test : report.tests) {
    for (Purpose& purpose : test.purposes) purpose.requirement = renumbered[purpose.requirement];
  }
}

void settle_promises(Report& report) {
  for (std::size_t number = 0; number < report.unit.contracts.size(); ++number) {
    const ContractCheck& check = report.unit.contracts[number];
    const auto breaks_it = [&](const Finding& finding) {
      return finding.fault == FaultDescription{FaultCause::broken_promise, check.contract.condition} &&
             finding.function == check.subject;
    };
    const bool is_broken = check.is_promise() && std::ranges::any_of(report.findings, breaks_it);
    if (is_broken) report.promises.push_back({number, PromiseVerdict::Status::broken});
    const auto sought = std::ranges::find(report.requirements, check.probe, &Requirement::probe);
    if (sought == report.requirements.end()) continue;
    const Verdict verdict =
        std::exchange(report.verdicts[sought - report.requirements.begin()], {Status::spare});
    if (!is_broken)
      report.promises.push_back({number,
                                 verdict.status == Status::infeasible ? PromiseVerdict::Status::holds
                                                                      : PromiseVerdict::Status::unknown,
                                 verdict.assumed_absent});
  }
  drop_spares(report);
}

void withdraw_tests(Report& report, const std::vector<std::optional<Reason>>& causes) {
  for (Verdict& verdict : report.verdicts) {
    const auto lost = std::ranges::find_if(
        verdict.evidence, [&](const Evidence& side) { return side.given.empty() && causes[side.test]; });
    if (lost != verdict.evidence.end()) verdict = {.reason = *causes[lost->test]};
  }
  std::vector<bool> is_dropped;
  for (Test& test : report.tests) {
    std::erase_if(test.purposes, [&](const Purpose& purpose) {
      return report.verdicts[purpose.requirement].status != Status::covered;
    });
    is_dropped.push_back(causes[is_dropped.size()].has_value());
  }
  drop_tests(report, is_dropped);
}

void drop_tests(Report& report, const std::vector<bool>& is_dropped) {
  std::vector<std::size_t> renumbered;
  std::vector<Test> tests;
  for (std::size_t index = 0; index < is_dropped.size(); ++index) {
    renumbered.push_back(tests.size());
    if (!is_dropped[index]) tests.push_back(std::move(report.tests[index]));
  }
  report.tests = std::move(tests);
  for (Test& test : report.tests) {
    for (Purpose& purpose : test.purposes) {
      if (purpose.partner) purpose.partner = renumbered[*purpose.partner];
    }
  }
  for (Verdict& verdict : report.verdicts) {
    for (std::vector<Evidence>* sides : {&verdict.evidence, &verdict.offer}) {
      for (Evidence& side : *sides) side.test = side.given.empty() ? renumbered[side.test] : 0;
    }
  }
}

}  // namespace logicov::inline model
