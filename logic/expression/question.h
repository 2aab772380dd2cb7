// What `table` is asked about: a predicate, assumptions and perhaps a second predicate, as formulas
// over one list of clauses.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "logic/expression/number_names.h"
#include "model/predicate.h"

namespace logicov::logic {

struct Expressions {
  Syntax predicate;
  std::vector<Syntax> assumptions;
  std::optional<Syntax> other;
};

struct Statement {
  std::string text;
  Formula formula;
};

struct Variable {
  std::string name;
  bool is_declared = false;
  bool is_boolean = false;
  bool is_real = false;
};

/// Clauses whose values may depend on one another. Those of different groups share no variable.
struct ClauseGroup {
  std::vector<ClauseIndex> clauses;
  std::vector<Variable> variables;
};

struct Question {
  Statement predicate;
  std::vector<Statement> assumptions;
  std::optional<Statement> other;

  std::vector<Clause> clauses;    ///< Their texts have C's operators. The predicate's own come first.
  std::vector<std::string> code;  ///< The same texts, with an identifier for each name.
  std::size_t own_clauses = 0;
  std::vector<ClauseGroup> groups;  ///< A clause that is in none is a free Boolean variable.
};

/// Throws `InputError` if the predicate has no clause, or there are more than `kMaxClauses`.
Question pose(const Expressions& expressions, const Declarations& declared);

}  // namespace logicov::logic
