// Decides which calls a test of a C++ unit may make: of each public subject, and of what builds, changes
// and shows the objects that those work on.
#pragma once

#include "frontend/cpp/inventory.h"
#include "frontend/driver/source.h"
#include "frontend/interface/harness.h"

namespace logicov::frontend {

/// Without `linked`, only `Harness::helpful` is of use.
Harness harness_for(clang::ASTContext& context, const Inventory& inventory, const Source& source,
                    const LinkedCode* linked);

}  // namespace logicov::frontend
