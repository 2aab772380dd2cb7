// The verdicts of one source, with no file written. The source may have a text that is not on the disk.
#pragma once

#include <nlohmann/json.hpp>

#include "project/analysis_options.h"

namespace logicov::project {

enum class Depth {
  proofs,  ///< It looks for no inputs, so it is quick, and all that is not infeasible stays unknown.
  whole,
};

/// The criteria for which `source` must be probed.
logic::Criteria unsaved_criteria();

/// In the form of `report.json`. Throws `InputError`.
nlohmann::ordered_json analyse_unsaved(frontend::Source source, const AnalysisOptions& analysis, Depth depth);

}  // namespace logicov::project
