#pragma once

#include <string>
#include <string_view>

#include "model/report.h"

namespace logicov::emit {

std::string_view name_of(Status status);

/// The verdicts of one criterion.
struct Tally {
  std::string_view criterion;
  std::size_t covered = 0;
  std::size_t infeasible = 0;
  std::size_t unknown = 0;

  std::size_t excluded = 0;
  std::size_t only_on_target =
      0;  ///< Of the covered ones, those that need a test which skips itself on the host.

  [[nodiscard]] std::size_t total() const { return owed() + infeasible + excluded; }
  [[nodiscard]] std::size_t owed() const { return covered + unknown; }

  /// `status` is the name of a verdict, or "excluded".
  void count(std::string_view status);
};

/// Rounded down, so that 100% is never shown for less.
std::string percentage(std::size_t part, std::size_t whole);

/// Such as "7/8 (87.5%)".
std::string covered_of_all(const Tally& counts);

/// Such as "1 test" or "2 tests".
std::string counted(std::size_t count, std::string_view noun);

}  // namespace logicov::emit
