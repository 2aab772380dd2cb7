// Decides which units a run over traces has.
//
// Each function counts once for each distinct code that the build gives it. A file whose functions no single
// compilation has, such as a header of templates or a source in two configurations, makes several units.
#pragma once

#include "project/planning.h"
#include "project/trace_survey.h"

namespace logicov::project {

Planning plan_traced_units(const Pipeline& pipeline, const TraceSurvey& survey);

}  // namespace logicov::project
