// What a build writes down about the sources that it has compiled, before any test has run.
#pragma once

#include "frontend/driver/compiler_call.h"
#include "measure/trace.h"

namespace logicov::measure {

/// Writes the unit's line to the folder of traces, if that is known already, so that `measure` learns of the
/// source even if no test links it. If the unit's probes are bits, `slot_line` says what they mean, and both
/// lines also go beside the compiler's output.
void announce(const TracedUnit& unit, const std::string& slot_line, const frontend::CompilerCall& call);

}  // namespace logicov::measure
