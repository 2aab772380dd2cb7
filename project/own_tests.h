// Brings the traces of the user's own tests into a run.
#pragma once

#include "project/pipeline.h"

namespace logicov::project {

/// With their paths moved to this tree. Throws `InputError` if there is none.
measure::Traces read_traces(const std::vector<std::string>& paths);

/// Makes the run one over all that the build of `traces` has compiled, linked or not. `-p` may name that
/// build.
void take_traced_files(Pipeline& pipeline, measure::Traces traces);

/// Makes `unknown` whatever only new tests meet. `reason_for` gets the index of each such requirement.
void count_only_given(Report& report, const std::function<Reason(std::size_t)>& reason_for);

/// Judges the user's own tests alone, and says of each gap whether an input exists. No test is left.
void judge_coverage(Report& report);

/// Throws `InputError` for a criterion that no trace can show.
void refuse_mutation(const logic::Criteria& criteria);

}  // namespace logicov::project
