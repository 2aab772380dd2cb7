// Finds the predicates and switches in the code of a function that really runs.
#pragma once

#include <vector>

#include "frontend/splitting.h"

namespace clang {
class FunctionDecl;
class SwitchStmt;
}  // namespace clang

namespace logicov {

struct Found {
  std::vector<Split> predicates;  ///< Outer ones come before those inside their clauses.
  std::vector<clang::SwitchStmt*> switches;
};

Found find_predicates(const clang::ASTContext& context, clang::FunctionDecl& function, Reading reading);

}  // namespace logicov
