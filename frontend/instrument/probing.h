// Adds a function's predicates, switches and probes to the unit, and the probes' calls to the AST.
// Unlike rewriting text, this reaches the code that macros make.
#pragma once

#include <clang/AST/OperationKinds.h>

#include <map>
#include <set>
#include <string>

#include "frontend/instrument/tree.h"
#include "frontend/predicates/initialisers.h"
#include "frontend/predicates/splitting.h"
#include "model/unit.h"

namespace clang {
class FunctionDecl;
class SwitchStmt;
}  // namespace clang

namespace logicov::frontend {

class Prober {
 public:
  Prober(Tree& tree, Unit& unit) : tree_(tree), context_(tree.context()), unit_(unit) {}

  /// Throws `InputError` for a predicate of more than `kMaxClauses` clauses.
  void find(clang::FunctionDecl& declaration, FunctionId function, const std::set<Reading>& readings);

  void find(const SharedInitialiser& initialiser, const std::set<Reading>& readings);

  [[nodiscard]] const std::vector<Split>& splits() const { return splits_; }
  /// In the order of the unit's.
  [[nodiscard]] const std::vector<clang::SwitchStmt*>& switches() const { return switches_; }

  /// Changes the tree, so it comes after everything has been found and named.
  void place_all();

 private:
  void enter(Split& split, FunctionId function);
  void place(const Split& split);
  void place_copies(const Split& split, const Split::Skip& skip, const std::vector<clang::Expr*>& values);
  void add_switch(clang::SwitchStmt& statement, FunctionId function,
                  std::map<std::string, unsigned>& ordinals);

  void replace(Slot slot, clang::Expr* truth);

  Tree& tree_;
  clang::ASTContext& context_;
  Unit& unit_;
  std::map<std::tuple<FunctionId, Reading, std::string>, unsigned> ordinals_;  ///< By a predicate's text.
  std::vector<Split> splits_;
  std::vector<clang::SwitchStmt*> switches_;
};

}  // namespace logicov::frontend
