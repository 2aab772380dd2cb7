// From the words on `query`'s command line to its answer.
#pragma once

#include <string>

#include "model/report.h"
#include "project/analysis_options.h"

namespace logicov::project {

struct QueryRequest {
  std::string place;
  AnalysisOptions analysis;
  std::string row;
  unsigned count = 1;
};

/// A report on just the requirements that were asked about. Throws `InputError` if there are none.
Report answer(const QueryRequest& request);

}  // namespace logicov::project
