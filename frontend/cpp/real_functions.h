// Tells which of the functions that a C++ unit declares have real code, in the unit or in a linked file.
#pragma once

#include "frontend/driver/linked_module.h"

namespace clang {
class FunctionDecl;
class NamedDecl;
class VarDecl;
}  // namespace clang

namespace logicov::frontend {

class RealFunctions {
 public:
  /// `linked` is null while the files to link are still to be found. Any of the project's functions may then
  /// turn out to have code.
  explicit RealFunctions(const LinkedCode* linked) : linked_(linked) {}

  [[nodiscard]] bool has_code(const clang::FunctionDecl& function) const;
  [[nodiscard]] bool has_value(const clang::VarDecl& variable) const;
  /// Whether a linked file defines this function or variable.
  [[nodiscard]] bool is_linked(const clang::NamedDecl& declaration) const;
  [[nodiscard]] const LinkedCode* linked() const { return linked_; }

 private:
  const LinkedCode* linked_;
};

/// Whether code outside its class may call it.
bool is_callable(const clang::FunctionDecl& function);

}  // namespace logicov::frontend
