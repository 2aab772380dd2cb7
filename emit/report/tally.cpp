#include "emit/report/tally.h"
#include <fmt/format.h>

namespace logicov {

std::string_view name_of(Status status) {
  return status == Status::covered ? "covered" : status == Status::infeasible ? "infeasible" : "unknown";
}

std::vector<Tally> tally(std::span<const Report> reports, const Criteria& criteria) {
  std::vector<Tally> tallies;
  for (const Criterion* criterion : criteria) {
    Tally& counts = tallies.emplace_back(Tally{criterion->name});
    for (const Report& report : reports) {
      for (std::size_t index = 0; index < report.requirements.size(); ++index) {
        if (report.requirements[index].criterion != criterion->name) continue;
        const Status status = report.verdicts[index].status;
        ++(status == Status::covered                  ? counts.covered
           : status == Status::infeasible             ? counts.infeasible
           : report.verdicts[index].exclusion.empty() ? counts.unknown
                                                      : counts.excluded);
      }
    }
  }
  return tallies;
}

std::string percentage(std::size_t part, std::size_t whole) {
  return whole == 0 ? "-" : fmt::format("{}.{}%", part * 1000 / whole / 10, part * 1000 / whole % 10);
}

}  // namespace logicov
