// Finds the functions whose generated code may not mean what their source does in the user's build.
#pragma once

#include "frontend/driver/parse.h"

namespace clang {
class CodeGenerator;
}

namespace logicov::frontend {

/// Gives them the attributes of `model/probe_calls.h`, with the construct and its line.
void mark_obstacles(const Parsed& parsed, const Source& source, clang::CodeGenerator& generator);

}  // namespace logicov::frontend
