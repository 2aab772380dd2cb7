// Finds what in the source bears on the value of a clause, so that a proof about it can be explained.
#pragma once

#include <llvm/ADT/FoldingSet.h>

#include <clang/Basic/SourceLocation.h>
#include <map>
#include <optional>
#include <vector>

#include "model/predicate.h"

namespace clang {
class ASTContext;
class Decl;
class Expr;
class Stmt;
}  // namespace clang

namespace logicov::frontend {

/// The assignments of one function.
class ValueSources {
 public:
  ValueSources(const clang::ASTContext& context, const clang::Stmt* body);

  /// The last few that come before `clause` and set what it reads, and the constants and functions it uses.
  [[nodiscard]] std::vector<ValueSource> of(const clang::Expr& clause) const;

 private:
  struct Site {
    clang::SourceRange text;
    clang::SourceLocation end_of_effect;  ///< Only a `switch` has one.
  };

  void collect(const clang::Stmt* code);
  void add_sources(const clang::Stmt& part, clang::SourceLocation clause,
                   std::vector<ValueSource>& sources) const;
  void add_definition(const clang::Decl& declaration, std::vector<ValueSource>& sources) const;
  [[nodiscard]] ValueSource source_at(clang::SourceRange text) const;
  [[nodiscard]] llvm::FoldingSetNodeID key_of_place(const clang::Expr& place) const;

  const clang::ASTContext& context_;
  std::map<llvm::FoldingSetNodeID, std::vector<Site>> sites_;  ///< By what they set, in the source's order.
};

/// If `clause` compares an integer with a constant, and each value of the integer's type gives one result.
std::optional<DecidingType> deciding_type_of(const clang::ASTContext& context, const clang::Expr& clause);

}  // namespace logicov::frontend
