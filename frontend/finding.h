// Finds the predicates and switches in the code of a function that really runs.
#pragma once

#include <vector>

#include "frontend/splitting.h"

namespace clang {
class SwitchStmt;
}

namespace logicov {

struct Found {
  std::vector<Split> predicates;  ///< Outer ones come before those inside their clauses.
  std::vector<clang::SwitchStmt*> switches;
};

Found find_predicates(const clang::ASTContext& context, clang::Stmt* body, Reading reading);

}  // namespace logicov
