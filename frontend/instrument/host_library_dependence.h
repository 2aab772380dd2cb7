// Tells which values of a unit for another target depend on this machine's C library, which stands in for the
// target's. The constants and types of the two may differ.
#pragma once

#include <clang/AST/Type.h>

#include <map>
#include <string>

namespace clang {
class TypeSourceInfo;
}

namespace logicov::frontend {

class HostLibraryDependence {
 public:
  explicit HostLibraryDependence(const clang::ASTContext& context) : context_(context) {}

  /// The name of a constant or type of the library on which this very node depends, or nothing.
  std::string part_behind(const clang::Expr& value);

 private:
  std::string part_in(const clang::Stmt* code);
  std::string part_in_bounds(const clang::TypeSourceInfo* written);
  std::string part_in_size(clang::QualType type);
  std::string part_in_declaration(const clang::ValueDecl& declaration);
  [[nodiscard]] std::string alias_in(clang::QualType type) const;

  const clang::ASTContext& context_;
  std::map<const clang::ValueDecl*, std::string> known_;
};

}  // namespace logicov::frontend
