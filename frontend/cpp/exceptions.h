// What a harness must know of the exceptions that a unit throws and catches.
#pragma once

#include "frontend/cpp/draft.h"
#include "frontend/cpp/inventory.h"

namespace logicov::frontend {

/// Adds the handler that tells which exception leaves a call, and notes those that stubs should throw.
void add_exceptions(Workbench& bench, const Inventory& inventory);

}  // namespace logicov::frontend
