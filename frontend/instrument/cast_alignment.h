#pragma once

#include <unordered_set>
#include <utility>
#include <vector>

namespace clang {
class ASTContext;
class CastExpr;
class Expr;
class FunctionDecl;
class Stmt;
}  // namespace clang

namespace logicov::frontend {

/// While this lives, the code for `*(int *)(bytes + 1)` asks for the alignment of an `int`, as C does.
///
/// Clang 22 would see through the sum that `bytes` is an array of `char`, and generate an access that needs
/// no alignment. Other compilers do need it. A unary plus before the sum changes nothing but what Clang sees.
class CastAlignmentGuard {
 public:
  explicit CastAlignmentGuard(const std::vector<clang::FunctionDecl*>& definitions);
  CastAlignmentGuard(const CastAlignmentGuard&) = delete;
  CastAlignmentGuard& operator=(const CastAlignmentGuard&) = delete;
  ~CastAlignmentGuard();

 private:
  void hide_sums(clang::ASTContext& context, clang::Stmt* code);

  std::unordered_set<const clang::Stmt*> seen_;
  std::vector<std::pair<clang::CastExpr*, clang::Expr*>> operands_;  ///< As they were.
};

}  // namespace logicov::frontend
