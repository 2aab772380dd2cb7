// Writes the results of a run, prints its summary and judges it.
#pragma once

#include "cli/output_options.h"
#include "emit/code/style.h"
#include "emit/report/whole.h"

namespace logicov {

struct Harvest {
  ReportHead heading;
  std::optional<Framework> framework;  ///< Without one, there are no tests.
  bool is_verified = false;
  std::vector<UnitResult> results;
  std::vector<std::string> untouched;  ///< The stems of suites that stay in the build as they are.
  std::vector<std::string> skipped;    ///< Why, for each file that could not be a unit.
  std::string remarks;
};

/// The files that do not belong to one unit.
std::vector<std::string> common_file_names(bool has_tests);

/// `extras` go into the folder too, and proofs into `proofs`, unless that is empty.
ExitStatus publish(const Harvest& harvest, const OutputOptions& output, const std::string& proofs,
                   std::map<std::string, std::string> extras = {});

}  // namespace logicov
