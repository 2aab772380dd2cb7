// Writes the condition of a contract so that a test can assert it, though it sees none of the unit's macros.
#pragma once

#include "model/contract.h"

namespace clang {
class FunctionDecl;
}

namespace logicov::frontend {

/// Sets the `pattern` and the `globals` of `check`, unless the condition needs more than a test has.
void add_pattern(const clang::FunctionDecl& evaluation, ContractCheck& check);

}  // namespace logicov::frontend
