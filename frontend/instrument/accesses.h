// Finds the calls, definitions and uses in the expressions of a flow graph's nodes, and marks them in the
// tree.
#pragma once

#include <set>

#include "frontend/instrument/tree.h"
#include "model/unit.h"

namespace clang {
class CallExpr;
class DeclStmt;
}  // namespace clang

namespace logicov::frontend {

/// Maps the declaration that an expression starts from, and its text, to a variable. The first is null for
/// `this`.
using KnownVariables = std::map<std::pair<const clang::Decl*, std::string>, VariableId>;

class Accesses {
 public:
  /// Unless it `tracks_data`, only calls are found.
  Accesses(Tree& tree, Unit& unit, clang::FunctionDecl& function, bool tracks_data,
           KnownVariables& variables);

  /// The points of `code`, in the order of their evaluation. Each starts as a copy of `prototype`.
  std::vector<PointId> points_in(clang::Stmt& code, const FlowPoint& prototype);
  std::vector<PointId> parameters(const FlowPoint& prototype);

 private:
  void find_changed(const clang::Stmt* code);
  std::optional<VariableId> variable_in(const clang::Expr& place);
  VariableId variable_for(const clang::Decl* root, FlowVariable variable);
  [[nodiscard]] bool is_tracked(const clang::VarDecl& variable) const;
  PointId add(FlowPoint::Kind kind, clang::SourceLocation place, VariableId variable = {});
  void scan(clang::Stmt* code);
  void scan_parts(clang::Stmt& code);
  void scan_declarations(clang::DeclStmt& statement);
  bool scan_write(clang::Expr& code);
  void add_call(clang::CallExpr& call);
  clang::Expr* definition_of(clang::VarDecl& variable);

  Tree& tree_;
  Unit& unit_;
  clang::FunctionDecl& function_;
  bool tracks_data_;
  KnownVariables& variables_;
  std::set<const clang::Decl*> changed_;  ///< The variables that are not only read.
  FlowPoint model_;
  std::vector<PointId> found_;
};

}  // namespace logicov::frontend
