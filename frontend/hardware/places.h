// Finds the places in a function at which a test must step in for the hardware. The executors' code and the
// derived copy both get their hooks there.
#pragma once

#include <clang/AST/Expr.h>
#include <clang/AST/Stmt.h>

#include <optional>
#include <string>
#include <vector>

#include "model/target.h"

namespace logicov::frontend {

/// A read, an assignment or an increment of an integer that is volatile or lies at a fixed address.
struct RegisterAccess {
  /// A bit-field is a register of its own, which is found from the record that it is in.
  struct BitField {
    clang::Expr* holder = nullptr;  ///< That record, or a pointer to it.
    std::uint64_t offset = 0;       ///< In bits.
  };

  clang::Expr* place = nullptr;  ///< The lvalue, without parentheses.
  std::string name;              ///< Identifiers with dots between them, such as `RCC.CR`.
  unsigned flags = 0;            ///< Those of `model/hardware.h`.
  unsigned width = 0;
  std::optional<BitField> bit_field;
};

/// An `asm` statement, or a call of one of the target's builtins.
struct Assembly {
  std::string text;
  std::vector<clang::Expr*> inputs;
  std::vector<clang::Expr*> outputs;  ///< The integers and pointers that it sets.
  std::vector<clang::Expr*> memory;   ///< The objects that it gets by their addresses.
  bool has_memory_outputs = false;
  bool is_supported = true;  ///< It has no label to jump to, and no output that a script cannot give.
};

/// The slot of the lvalue that `code` reads, assigns to or increments, if it does.
clang::Stmt** accessed_by(clang::Stmt& code);

/// `is_value_used` says whether anything uses the value of `code`.
std::optional<RegisterAccess> register_access_in(const clang::ASTContext& context, const Target& target,
                                                 clang::Stmt& code, bool is_value_used);
/// Nothing for a mere barrier, which means the same on any machine.
std::optional<Assembly> assembly_in(const Target& target, clang::Stmt& code);
/// The slot of the body, if `code` is a loop that nothing in it leaves.
clang::Stmt** endless_body_of(const clang::ASTContext& context, const Target& target, clang::Stmt& code);

/// Calls `visit` on each statement and expression of `function` that is evaluated at run time, outer ones
/// first. Its second argument says whether anything uses the value.
void visit_evaluated(clang::FunctionDecl& function, const std::function<void(clang::Stmt&, bool)>& visit);

}  // namespace logicov::frontend
