// Makes the places of `hardware/places.h` call the test's hooks, in the text of a derived copy.
#pragma once

#include <string>
#include <vector>

#include "frontend/copy/token_list.h"
#include "frontend/driver/source.h"

namespace clang {
class FunctionDecl;
}

namespace logicov::frontend {

/// Adds each place that it edits to `places`. Returns the definitions of the small functions that the edited
/// text calls.
std::string add_hooks(const Source& source, const std::vector<clang::FunctionDecl*>& definitions,
                      TokenList& tokens, std::set<HookedPlace>& places);

}  // namespace logicov::frontend
