// Splits a predicate's expression into a formula over clauses.
#pragma once

#include <vector>

#include <clang/AST/Type.h>

#include "model/predicate.h"

namespace clang {
class ASTContext;
class BinaryOperator;
class Expr;
class Stmt;
}  // namespace clang

namespace logicov::frontend {

/// The pointer by which the AST holds an expression. A probe is placed by replacing it.
using Slot = clang::Stmt**;

clang::Expr& expression_in(Slot slot);

/// A predicate and the places where its probes go.
struct Split {
  struct Leaf {
    Slot slot = nullptr;
    ClauseIndex clause = 0;
  };
  /// A `&&` or `||`, which may skip the leaves from `first_leaf` up to `end_leaf`.
  struct Skip {
    Slot left = nullptr;
    bool is_conjunction = false;
    std::size_t first_leaf = 0;
    std::size_t end_leaf = 0;
  };
  Predicate predicate;  ///< Without its function and its probes.
  Slot root = nullptr;
  std::vector<Leaf> leaves;
  std::vector<Skip> skips;
  /// Each comparison of numbers, with the first of its boundary clauses.
  std::vector<std::pair<clang::BinaryOperator*, ClauseIndex>> comparisons;
};

/// Constant leaves make no clause, so the result may have none.
Split split(const clang::ASTContext& context, Slot root, Reading reading);

/// What an expression is once its parentheses and negations are off.
enum class Shape {
  compound,  ///< `&&` or `||`; or `&`, `|` or `^` between Booleans.
  comparison,
  boolean_variable,
  other,
};

Shape shape_of(const clang::ASTContext& context, clang::Expr& expression);

/// The slot below the parentheses and conversions that leave a truth value as it is.
Slot below_wrappers(Slot slot);

/// The value of a constant expression of the language, which a `const` variable is not.
std::optional<bool> constant_value(const clang::ASTContext& context, const clang::Expr& expression);

/// A number or a pointer that travels in one register.
bool is_small_scalar(const clang::ASTContext& context, clang::QualType type);

/// Whether it calls nothing, writes nothing, follows no pointer, and reads no variable that may be unset.
bool reads_only_variables(const clang::Expr& expression);

}  // namespace logicov::frontend
