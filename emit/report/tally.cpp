#include "emit/report/tally.h"

#include <fmt/format.h>

namespace logicov::emit {

std::string_view name_of(Status status) {
  return status == Status::covered ? "covered" : status == Status::infeasible ? "infeasible" : "unknown";
}

std::string percentage(std::size_t part, std::size_t whole) {
  return whole == 0 ? "-" : fmt::format("{}.{}%", part * 1000 / whole / 10, part * 1000 / whole % 10);
}

}  // namespace logicov::emit
