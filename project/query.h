// From the words on `query`'s command line to its answer.
#pragma once

#include <string>

#include "emit/report/answers.h"
#include "project/analysis_options.h"

namespace logicov::project {

struct QueryRequest {
  std::string place;
  AnalysisOptions analysis;
  std::string row;
  unsigned count = 1;
  std::vector<std::string> calls;  ///< With these, it says what they cover and what is missing.
};

/// A report on just the requirements that were asked about. Throws `InputError` if there are none.
emit::Answers answer(const QueryRequest& request);

/// The same for the condition at a place in `source`, or for all of a decision's if the place is between
/// them. Nothing if there is no decision. Columns count bytes, from 1.
std::optional<emit::Answers> answer_at(frontend::Source source, const AnalysisOptions& analysis,
                                       std::uint32_t line, std::uint32_t column);

}  // namespace logicov::project
