// Builds a function's flow graph from its statements, and asks for the edits that make a run report its way.
#pragma once

#include "frontend/instrument/accesses.h"

namespace logicov::frontend {

void add_flow_graph(Tree& tree, Unit& unit, clang::FunctionDecl& declaration, FunctionId function,
                    bool tracks_data, KnownVariables& variables);

}  // namespace logicov::frontend
