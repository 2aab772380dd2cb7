#include "model/report.h"

#include <algorithm>
#include <utility>

namespace logicov::inline model {

void settle_fallbacks(Report& report) {
  for (std::size_t index = 1; index < report.requirements.size(); ++index) {
    if (!report.requirements[index].is_fallback) continue;
    const std::size_t spare = report.verdicts[index - 1].status == Status::infeasible ? index - 1 : index;
    report.verdicts[spare] = {.reason = std::string(kSpare)};
  }
}

void drop_spares(Report& report) {
  std::vector<std::size_t> renumbered;
  std::size_t kept = 0;
  for (std::size_t index = 0; index < report.verdicts.size(); ++index) {
    renumbered.push_back(kept);
    if (report.verdicts[index].reason == kSpare) continue;
    std::swap(report.requirements[kept], report.requirements[index]);
    std::swap(report.verdicts[kept++], report.verdicts[index]);
  }
  report.requirements.resize(kept);
  report.verdicts.resize(kept);
  for (Test& test : report.tests) {
    for (Purpose& purpose : test.purposes) purpose.requirement = renumbered[purpose.requirement];
  }
}

void withdraw_tests(Report& report, const std::vector<std::string>& causes) {
  for (Verdict& verdict : report.verdicts) {
    const auto lost = std::ranges::find_if(verdict.evidence, [&](const Evidence& side) {
      return side.given.empty() && !causes[side.test].empty();
    });
    if (lost != verdict.evidence.end()) verdict = {.reason = causes[lost->test]};
  }
  std::vector<bool> is_dropped;
  for (Test& test : report.tests) {
    std::erase_if(test.purposes, [&](const Purpose& purpose) {
      return report.verdicts[purpose.requirement].status != Status::covered;
    });
    is_dropped.push_back(!causes[is_dropped.size()].empty());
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
