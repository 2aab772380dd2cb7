// Has Clang check the suite that we are about to write, so that no reported test fails to compile.
#pragma once

#include "emit/code/style.h"
#include "model/report.h"

namespace logicov {

/// Withdraws each test that does not compile. Returns false, having withdrawn them all, if what they share
/// does not.
bool keep_tests_that_compile(Report& report, const std::string& stem, Style style);

}  // namespace logicov
