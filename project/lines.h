// Which lines of a unit its tests run. Other tools ask for that whatever the criteria, so it is no
// requirement.
#pragma once

#include "frontend/compile.h"
#include "logic/criterion.h"
#include "model/report.h"

namespace logicov::project {

/// The unit must have been compiled with probes for its flow.
std::vector<Requirement> line_requirements(Unit& unit, const logic::Derivation& derivation);

/// One for each of the requirements of `lines`.
std::vector<LineRun> line_runs(const Report& lines, const std::set<ProbeId>& passed);

/// Runs the report's tests on another compilation of `source`, since probes on each statement would slow the
/// search. `given_for` gives what the user's own tests show of that one.
std::vector<LineRun> lines_run_by_tests(const Report& report, frontend::Source source,
                                        const std::function<Given(const Unit&)>& given_for);

}  // namespace logicov::project
