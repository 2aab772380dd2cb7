// Finds out which tests of a unit for another machine would not hold on this one.
#pragma once

#include "frontend/compile.h"
#include "solver/unit_analysis.h"

namespace logicov::project {

/// Runs each test again on `source` as this machine compiles it. Marks those that differ, and gives the unit
/// a note.
void compare_with_host(frontend::Source source, solver::UnitAnalysis& unit_analysis, Report& report);

/// All that a test asserts, free of layouts.
std::string gist_of(const Unit& unit, const Expectations& expected);

}  // namespace logicov::project
