// Finds out how the tests of a unit compile it on the host, and which of them would not hold there.
#pragma once

#include "frontend/driver/source.h"
#include "model/report.h"
#include "solver/unit_analysis.h"

namespace logicov::project {

/// Gives the unit a derived copy if it needs one, and runs each test again on what the host will compile. A
/// test that differs there is marked if the unit is for another machine, and withdrawn if not. Unless it
/// `may_copy`, the tests that need a copy are withdrawn too.
void fit_to_host(const frontend::Source& source, solver::UnitAnalysis& unit_analysis, Report& report,
                 bool may_copy);

/// Tests in C reset static locals through a derived copy, so this gives the unit one if any test uses them.
void copy_for_static_locals(const frontend::Source& source, Report& report);

/// All that a test asserts, free of layouts.
std::string gist_of(const Unit& unit, const Plan& plan, const Expectations& expected);

}  // namespace logicov::project
