// Formats the parts of a file of tests that logicov wrote. This is the last step before the file is written.
//
// Text that this run added is always formatted. Earlier tests are formatted again only if the user has a
// `.clang-format`. The user's own tests, includes, comments and strings stay as they are.
#pragma once

#include "emit/report/unit_result.h"
#include "project/keeping/formatter.h"

namespace logicov::project {

/// Changes `result.tests`, in which the merger has left each new statement and comment on one line.
void lay_out_tests(emit::UnitResult& result, const Formatter& formatter);

}  // namespace logicov::project
