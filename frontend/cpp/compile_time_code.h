// Finds the lambdas that no program runs, since they stand where only the compiler evaluates, or nothing
// does.
#pragma once

#include <clang/Basic/SourceLocation.h>

#include <functional>
#include <set>

namespace clang {
class ASTContext;
class Decl;
class FunctionDecl;
class Stmt;
}  // namespace clang

namespace logicov::frontend {

class CompileTimeCode {
 public:
  /// Looks at the declarations whose places are accepted by `is_own`.
  CompileTimeCode(const clang::ASTContext& context, const std::function<bool(clang::SourceLocation)>& is_own);

  /// Whether the function is such a lambda, or stands inside one.
  [[nodiscard]] bool holds(const clang::FunctionDecl& function) const;

 private:
  enum class Use { run, unevaluated, compile_time };

  void visit(const clang::Decl& declaration, Use use);
  void visit(const clang::Stmt* code, Use use);

  const clang::ASTContext& context_;
  const std::function<bool(clang::SourceLocation)>& is_own_;
  // Lambdas, by their places, which their instances share.
  std::set<clang::SourceLocation> compile_time_;
  std::set<clang::SourceLocation> evaluated_;
};

}  // namespace logicov::frontend
