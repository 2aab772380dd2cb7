// Puts markers into the syntax tree where a test steps in for the hardware, and turns calls of replaced
// functions to their stubs. `hardware_stubs.h` then resolves the markers in the IR.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "frontend/driver/source.h"
#include "frontend/hardware/places.h"
#include "frontend/instrument/tree.h"

namespace logicov::frontend {

/// `void* (int site, void* place)`: the loads and stores through its result are those of a register.
inline constexpr std::string_view kRegisterMarker = "__logicov_register";

/// What a marker's number stands for. A piece of assembly has only a name.
struct HardwareSite {
  std::string name;
  unsigned flags = 0;
  unsigned width = 0;
  std::optional<std::uint64_t> bit_offset;  ///< Of a bit-field, from the marker's place.
};

class HardwareMarkers {
 public:
  /// Finds the places, which it must do before any probe hides their form. Notes go to `unit`.
  HardwareMarkers(Tree& tree, const Source& source, std::vector<clang::FunctionDecl*> definitions,
                  Unit& unit);

  /// Changes the tree, after the probes have been placed.
  std::vector<HardwareSite> place() &&;

 private:
  void find(clang::FunctionDecl& function, Unit& unit);
  void mark(clang::Stmt*& code);
  clang::Expr* marked(const RegisterAccess& access);
  clang::Stmt* calls_for(const Assembly& assembly, clang::Stmt& original);
  clang::Expr* as_operand(clang::Expr* value);
  clang::Expr* address_of(clang::Expr* object);
  clang::FunctionDecl* stub_for(const clang::FunctionDecl& function);

  Tree& tree_;
  clang::ASTContext& context_;
  const Source& source_;
  std::vector<clang::FunctionDecl*> definitions_;
  std::map<const clang::Expr*, RegisterAccess> accesses_;  ///< By their places.
  std::map<const clang::Stmt*, clang::Stmt**> endless_bodies_;
  std::set<clang::DeclRefExpr*> replaced_callees_;
  std::map<const clang::FunctionDecl*, clang::FunctionDecl*> stubs_;
  std::map<const clang::Stmt*, clang::Stmt*> done_;
  std::vector<HardwareSite> sites_;
};

}  // namespace logicov::frontend
