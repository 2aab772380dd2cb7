// Finds the places in a function that can be changed, and puts each change into the tree behind the switch.
#pragma once

#include "frontend/instrument/tree.h"
#include "model/unit.h"

namespace logicov::frontend {

/// A place, and what its mutants have there.
struct MutantChange {
  enum class Kind {
    operation,   ///< A binary operator becomes each of `operators`.
    connective,  ///< `&&` and `||` change places.
    negation,    ///< The condition that is part number `part` of `owner` is negated.
    value,       ///< A scalar becomes each of `values`.
    swap,        ///< Arguments `part` and `part + 1` of the call change places.
    statement,   ///< It is deleted, and is changed by each of `updates`.
  };
  enum class Update {
    reversed,  ///< Adding and subtracting change places.
    assigned,  ///< `sum += x` becomes `sum = x`, and `count++` becomes `count = 1`.
  };

  Kind kind = Kind::value;
  clang::Expr* node = nullptr;
  std::vector<Mutant> mutants;
  std::vector<clang::BinaryOperatorKind> operators;
  std::vector<clang::Expr*> values;
  std::vector<Update> updates;
  clang::Stmt* owner = nullptr;
  unsigned part = 0;
  bool is_complete = true;  ///< As in `MutationSite`.
};

/// `wants_further` adds those of `Probing::further_mutants`.
std::vector<MutantChange> find_changes(Tree& tree, clang::FunctionDecl& declaration, FunctionId function,
                                       bool wants_further);

/// Adds the mutants to the unit, and asks for the edits that switch them.
void add_mutants(Tree& tree, Unit& unit, const std::vector<MutantChange>& changes);

}  // namespace logicov::frontend
