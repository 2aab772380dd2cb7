// Makes nodes for Clang's code generator, and puts them in the place of others.
#pragma once

#include <clang/AST/OperationKinds.h>
#include <clang/AST/Type.h>

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace clang {
class FunctionDecl;
class OpaqueValueExpr;
class VarDecl;
}  // namespace clang

namespace logicov::frontend {

class Tree {
 public:
  explicit Tree(clang::ASTContext& context) : context_(context) {}

  [[nodiscard]] clang::ASTContext& context() const { return context_; }

  /// A call that gives `value`, or a `bool` if there is none.
  clang::Expr* call(std::string_view name, std::uint32_t index, clang::Expr* value = nullptr);
  /// The same for a value of any small scalar type, which becomes part of the name.
  clang::Expr* pass(std::string_view name, std::uint32_t index, clang::Expr* value);
  clang::Expr* call_with(std::string_view name, clang::QualType result,
                         const std::vector<clang::Expr*>& arguments);
  clang::Expr* number(std::uint32_t value);
  clang::Expr* convert(clang::Expr* value, clang::QualType type, clang::CastKind kind);
  clang::Expr* truth_of(clang::Expr* scalar);
  clang::Expr* join(clang::BinaryOperatorKind kind, clang::Expr* left, clang::Expr* right);
  /// `first, then`, which is an lvalue if `then` is.
  clang::Expr* sequence(clang::Expr* first, clang::Expr* then);
  clang::Expr* choose(clang::Expr* condition, clang::Expr* if_true, clang::Expr* if_false);
  clang::Expr* discard(clang::Expr* value) { return convert(value, void_type(), clang::CK_ToVoid); }
  clang::Expr* value_of(clang::VarDecl& variable, clang::SourceLocation place);
  /// A name for `value`. `with` evaluates such values once, in order, and then `result`.
  clang::OpaqueValueExpr* name(clang::Expr* value);
  clang::Expr* with(std::vector<clang::Expr*> named, clang::Expr* result);
  /// Evaluates `before`, `value` and `after`, and stands for `value`, whatever its type. Either may be null.
  clang::Expr* around(clang::Expr* before, clang::Expr* value, clang::Expr* after);

  /// A variable whose only use is to evaluate `value` among other declarations.
  clang::VarDecl* declaration_for(clang::Expr* value, clang::FunctionDecl& function);

  /// Edits get what stands for their node by then, and give what takes its place.
  using Edit = std::function<clang::Stmt*(clang::Stmt*)>;
  void edit(const clang::Stmt* node, Edit edit) { edits_[node].push_back(std::move(edit)); }
  /// For an edit that needs the node itself.
  void edit_first(const clang::Stmt* node, Edit edit) {
    edits_[node].insert(edits_[node].begin(), std::move(edit));
  }
  /// Inner nodes come first, and the edits of one node in the order in which they were asked for.
  void apply_edits(clang::FunctionDecl& function);

 private:
  [[nodiscard]] clang::QualType void_type() const;
  clang::Stmt* edited(clang::Stmt* node);

  clang::ASTContext& context_;
  std::map<std::string, clang::FunctionDecl*, std::less<>> declared_;
  std::map<const clang::Stmt*, std::vector<Edit>> edits_;
  std::map<const clang::Stmt*, clang::Stmt*> done_;
};

}  // namespace logicov::frontend
