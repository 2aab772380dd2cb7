// Finds the uses of what the compiler takes for fixed, though the linker or the program may change it: weak
// aliases, and constants in flash that are programmed later. Clang folds such uses away before a proof could
// see them.
#pragma once

#include <set>
#include <string>

#include "frontend/driver/parse.h"

namespace clang {
class Expr;
class Stmt;
class VarDecl;
}  // namespace clang

namespace logicov::frontend {

class ReplaceableObjects {
 public:
  ReplaceableObjects(const Parsed& parsed, const Target& target);

  /// Why no proof may rely on this very node, or nothing.
  [[nodiscard]] std::string obstacle_in(const clang::Expr& value) const;

 private:
  void note_casts(const clang::Stmt* code, bool is_cast);

  bool is_for_host_;
  bool has_function_alias_ = false;
  std::set<const clang::VarDecl*> rewritten_;
};

}  // namespace logicov::frontend
