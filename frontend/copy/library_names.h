// A derived copy reads the host's standard headers in place of the target's, and the two declare other names.
#pragma once

#include <string>

#include "frontend/copy/token_list.h"
#include "frontend/driver/parse.h"

namespace logicov::frontend {

/// Puts lines around the `includes` that keep the host's headers from declaring the names that the source
/// declares itself, and that add the arithmetic types which only the target's headers have.
std::string with_names_kept_apart(const std::string& includes, const Parsed& parsed, const Target& target,
                                  const TokenList& tokens);

}  // namespace logicov::frontend
