// Has Clang check the suite that we are about to write, so that no reported test fails to compile.
#pragma once

#include "emit/tests/style.h"
#include "model/report.h"

namespace logicov::project {

/// Withdraws each test that does not compile. Returns false, having withdrawn them all, if what they share
/// does not.
bool keep_tests_that_compile(Report& report, const std::string& stem, emit::Style style, bool has_edits);

}  // namespace logicov::project
