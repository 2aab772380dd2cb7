#include "model/report.h"

namespace logicov {

std::vector<bool> settle_fallbacks(Report& report) {
  std::vector<bool> is_spare(report.requirements.size());
  for (std::size_t index = 1; index < report.requirements.size(); ++index) {
    if (!report.requirements[index].is_fallback) continue;
    const std::size_t spare = report.verdicts[index - 1].status == Status::infeasible ? index - 1 : index;
    is_spare[spare] = true;
    report.verdicts[spare] = {.reason = "spare"};
  }
  return is_spare;
}

void drop_requirements(Report& report, const std::vector<bool>& is_dropped) {
  std::vector<std::size_t> renumbered;
  std::size_t kept = 0;
  for (std::size_t index = 0; index < is_dropped.size(); ++index) {
    renumbered.push_back(kept);
    if (is_dropped[index]) continue;
    std::swap(report.requirements[kept], report.requirements[index]);
    std::swap(report.verdicts[kept++], report.verdicts[index]);
  }
  report.requirements.resize(kept);
  report.verdicts.resize(kept);
  for (Test& test : report.tests) {
    for (Purpose& purpose : test.purposes) purpose.requirement = renumbered[purpose.requirement];
  }
}

}  // namespace logicov
