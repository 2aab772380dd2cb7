// A derived copy reads the host's standard headers in place of the target's, and the two declare other names.
#pragma once

#include <string>

#include "frontend/copy/token_list.h"
#include "frontend/driver/parse.h"

namespace logicov::frontend {

/// The `#include` lines of a copy. For another target, they keep the host's headers from declaring the names
/// that the source declares itself, and they add the arithmetic types that only the target's headers have.
std::string host_includes(const Parsed& parsed, const Target& target, const TokenList& tokens);

}  // namespace logicov::frontend
