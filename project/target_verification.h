// `--verify` for a unit of another machine: its tests are written in plain C, built by its own compiler, and
// run under an emulator or on a board.
#pragma once

#include <string>
#include <vector>

#include "frontend/driver/source.h"
#include "model/report.h"

namespace logicov::project {

/// Throws `InputError`, which says what is missing, unless such tests can be built and run. With no `runner`,
/// they need an emulator.
void require_runnable_target(const Unit& unit, const std::vector<std::string>& runner);

/// Withdraws each test that does not pass there.
void verify_on_target(const frontend::Source& source, const std::vector<std::string>& runner, Report& report);

struct TestsInC {
  std::string stem;
  std::string text;
};

/// After that, runs the file that has the user's edits. It withdraws nothing, but notes which tests pass.
void verify_edited_on_target(const TestsInC& tests, const std::vector<std::string>& runner, Report& report);

}  // namespace logicov::project
