// Tells which types and values of a unit depend on the size of a pointer.
#pragma once

#include <clang/AST/Type.h>

#include <map>

namespace clang {
class DeclaratorDecl;
class TypeSourceInfo;
}  // namespace clang

namespace logicov::frontend {

class PointerDependence {
 public:
  explicit PointerDependence(const clang::ASTContext& context) : context_(context) {}

  /// Whether its size or the places of its parts do.
  bool has_layout(clang::QualType type);

  /// Whether the value of this very node does.
  bool shows_size(const clang::Stmt& code);

  /// Whether that of any part does.
  bool has_size(const clang::Stmt* code);

  /// Whether it names a template, or a member of one, with an argument that does.
  bool has_template_argument(const clang::Stmt& code);

  /// Whether it is like `sizeof array / sizeof array[0]`, in which the size cancels out.
  bool counts_elements(const clang::Stmt& code);

 private:
  /// Whether an array's bound or a template's argument in it does.
  bool has_bound(const clang::TypeSourceInfo* written);
  bool is_dependent(const clang::Decl& declaration);
  /// Whether the result of a `constexpr` function may.
  bool computes_size(const clang::FunctionDecl& function);

  const clang::ASTContext& context_;
  std::map<const void*, bool> known_;
};

}  // namespace logicov::frontend
