#include "emit/report/tally.h"

#include <fmt/format.h>

namespace logicov::emit {

std::string_view name_of(Status status) {
  return status == Status::covered ? "covered" : status == Status::infeasible ? "infeasible" : "unknown";
}

void Tally::count(std::string_view status) {
  ++(status == "covered"      ? covered
     : status == "infeasible" ? infeasible
     : status == "unknown"    ? unknown
                              : excluded);
}

std::string covered_of_all(const Tally& counts) {
  return counts.total() == 0 ? "-"
                             : fmt::format("{}/{} ({})", counts.covered, counts.total(),
                                           percentage(counts.covered, counts.total()));
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string percentage(std::size_t part, std::size_t whole) {
  return whole == 0 ? "-" : fmt::format("{}.{}%", part * 1000 / whole / 10, part * 1000 / whole % 10);
}

}  // namespace logicov::emit
