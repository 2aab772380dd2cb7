// Finds the predicates and switches in the code of a function that really runs.
#pragma once

#include <vector>

#include "frontend/predicates/splitting.h"

namespace clang {
class FunctionDecl;
class IfStmt;
class SwitchStmt;
}  // namespace clang

namespace logicov::frontend {

struct Found {
  std::vector<Split> predicates;  ///< Outer ones come before those inside their clauses.
  std::vector<clang::SwitchStmt*> switches;
};

Found find_predicates(const clang::ASTContext& context, clang::FunctionDecl& function, Reading reading);

/// The same for the parts of an expression whose value is kept.
Found find_predicates(const clang::ASTContext& context, clang::Expr& initialiser, Reading reading);

/// Of an `if`, a loop or `?:`. Null for anything else.
const clang::Stmt* condition_of(const clang::Stmt& statement);

/// Of an `if constexpr` or an `if consteval`. Null if there is none.
const clang::Stmt* branch_that_runs(const clang::ASTContext& context, const clang::IfStmt& branch);

/// Whether a run of `parent` may evaluate this part of it.
bool is_evaluated(const clang::ASTContext& context, const clang::Stmt& parent, const clang::Stmt* part);

}  // namespace logicov::frontend
