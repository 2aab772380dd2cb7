// The calls that `--stub` turns away from functions that the unit itself defines.
#pragma once

#include <clang/AST/Expr.h>
#include <llvm/Support/GlobPattern.h>

#include <vector>

#include "frontend/driver/source.h"

namespace logicov::frontend {

class ReplacedFunctions {
 public:
  explicit ReplacedFunctions(const Source& source);

  /// The name of the callee, if `code` calls a function that is defined and matches a pattern. A function's
  /// calls of itself stay.
  [[nodiscard]] clang::DeclRefExpr* matching_callee(clang::Stmt& code,
                                                    const clang::FunctionDecl& caller) const;
  /// In C++, only a function that C could declare can have a stub in its place.
  static bool can_be_replaced(const clang::FunctionDecl& function);

 private:
  const Source& source_;
  std::vector<llvm::GlobPattern> patterns_;
};

}  // namespace logicov::frontend
