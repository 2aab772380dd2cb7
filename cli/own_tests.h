// Brings the traces of the user's own tests into a report.
#pragma once

#include "cli/pipeline.h"
#include "measure/trace.h"

namespace logicov {

/// Throws `InputError` if there is none.
Traces read_traces(const std::vector<std::string>& paths);

/// A source for each traced file that `output` selects, as it was first compiled.
std::vector<Source> traced_sources(const std::vector<const Traces*>& traces, const Criteria& criteria,
                                   const OutputOptions& output);

/// What the traces show of the report's unit. Throws `InputError` if its source has changed since, or they
/// were not made for all of `criteria`.
Given given_for(const Traces& traces, const Report& report, const Criteria& criteria);

/// Makes `unknown` whatever only new tests meet. `reason_for` gets the index of each such requirement.
void count_only_given(Report& report, const std::function<std::string(std::size_t)>& reason_for);

/// Throws `InputError` for a criterion that no trace can show.
void refuse_mutation(const Criteria& criteria);

}  // namespace logicov
