// Lets tests reset the static locals of a derived copy, which no other code can name.
#pragma once

#include <vector>

#include "frontend/copy/token_list.h"

namespace clang {
class FunctionDecl;
}

namespace logicov::frontend {

/// After each declaration of one, `logicov_renew` saves its first value, or in a later test puts that back.
void renew_static_locals(const std::vector<clang::FunctionDecl*>& definitions, TokenList& tokens);

}  // namespace logicov::frontend
