// Writes the results of a run, prints its summary and judges it.
#pragma once

#include "emit/report/whole.h"
#include "emit/tests/style.h"
#include "project/exit_status.h"
#include "project/output_options.h"

namespace logicov::project {

struct RunResults {
  emit::ReportHead heading;
  std::optional<emit::Framework> framework;  ///< Without one, there are no tests.
  bool is_verified = false;
  std::vector<emit::UnitResult> results;
  std::vector<std::string> untouched;  ///< The stems of the units in which `--since` found no change.
  std::vector<std::string> skipped;    ///< Why, for each file that could not be a unit.
  std::vector<std::string> left_out;   ///< The files that were not measured because they hold tests.
  std::vector<std::string> unseen;     ///< What should have been measured, and could not be.
  bool is_since = false;               ///< It is only about what has changed.
  bool is_shard = false;
  bool has_other_basis = false;  ///< `--earlier` has named the tests to compare with.
  std::string remarks;
};

/// `extras` go into the folder too, and proofs into `proofs`, unless that is empty.
ExitStatus publish(const RunResults& run_results, const OutputOptions& output, const std::string& proofs,
                   const std::map<std::string, std::string>& extras = {});

}  // namespace logicov::project
