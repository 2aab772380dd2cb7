// The report of a run, put together from those of its units.
#pragma once

#include <nlohmann/json.hpp>
#include <span>

#include "emit/report/tally.h"
#include "emit/report/unit_result.h"

namespace logicov::emit {

inline constexpr int kReportVersion = 1;

/// What a run says of all its units together.
struct ReportHead {
  std::string tool_version;
  std::vector<std::string> criteria;
  std::vector<std::string> idle_tests;  ///< The user's tests that reach mutants and kill none.
  std::vector<std::string> files;       ///< All that the run was to take, with or without a result.
  std::vector<std::string> command;
  std::vector<std::string> files_left_out;   ///< The other sources of the build.
  std::vector<std::string> files_unchanged;  ///< Those in which `--since` found no change.
  bool has_traces = false;                   ///< The user's own tests count.
};

nlohmann::ordered_json whole_report(const ReportHead& heading, std::span<const UnitResult> results);

/// The criteria refer to `report`.
std::vector<Tally> tallies_in(const nlohmann::ordered_json& report);

std::string text_of(const nlohmann::ordered_json& json);

}  // namespace logicov::emit
