// Takes out of a derived copy what only the target's compiler would accept, or only its real program.
#pragma once

#include <string>
#include <vector>

#include <clang/AST/Decl.h>

#include "frontend/copy/token_list.h"
#include "frontend/driver/parse.h"

namespace logicov::frontend {

/// `definitions` are the functions that stay in the copy. Returns declarations of the library functions that
/// they call and that the host's headers lack.
std::string adapt_to_tests(const Parsed& parsed, const Target& target,
                           const std::vector<clang::FunctionDecl*>& definitions, bool is_for_host,
                           TokenList& tokens);

}  // namespace logicov::frontend
