// The probes of a derived copy, as C. They mark the same slots as those that `native_probes.h` gives Clang's
// code.
#pragma once

#include "frontend/probed_copy.h"
#include "measure/slots.h"

namespace logicov::measure {

/// Adds the unit's slots to `slots`. A program that `is_hosted` must be linked with `runtime.c`. Any other
/// gets `bit_runtime.c` in its text.
frontend::ProbeText probe_text_of(const Unit& unit, const TracedUnit& description, bool is_hosted,
                                  SlotTable& slots);

}  // namespace logicov::measure
