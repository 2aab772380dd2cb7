// Compiles the library models of `machine/` for another machine. Those for the host are compiled with
// logicov.
#pragma once

#include "frontend/driver/source.h"

namespace logicov::frontend {

/// Attaches to the module the models that it needs, as `probe_calls::kTargetModels`.
void attach_target_models(const Source& source, Compiled& compiled);

}  // namespace logicov::frontend
