// The code of a C++ file that runs, yet stands in the body of no function.
#pragma once

#include <vector>

#include "model/id.h"

namespace clang {
class ASTContext;
class FunctionDecl;
class Expr;
}  // namespace clang

namespace logicov::frontend {

/// A member's default initialiser, a default argument, or the initialiser of a global that is no constant.
struct SharedInitialiser {
  clang::Expr* value = nullptr;  ///< It is no predicate itself, so each of its predicates has a slot.
  FunctionId owner{};  ///< The subject that uses it or, failing that, stands nearest to it. It gets the
                       ///< requirements.
  bool runs_at_start = false;
};

/// Those of the unit's own file. There must be `subjects`.
std::vector<SharedInitialiser> shared_initialisers_in(clang::ASTContext& context,
                                                      const std::vector<clang::FunctionDecl*>& subjects);

}  // namespace logicov::frontend
