#pragma once

#include "machine/ir/program.h"
#include "solver/smt/evaluate.h"
#include "solver/smt/solver.h"
#include "solver/symbolic/trace.h"

namespace logicov::solver {

/// The clauses of one group, as exact terms over its variables.
struct GroupTerms {
  struct Input {
    Term term{};
    const Type* type = nullptr;
  };

  Terms terms;
  std::vector<Input> inputs;
  std::vector<Letter> letters;  ///< A clause has no value where evaluating it is undefined.

  Term overflows = Term::no;  ///< There is then no row.

  /// Where the clause at `position` has `letter`.
  Term has_letter(std::size_t position, char letter);
};

/// The bits of each input of a group.
using InputValues = std::vector<Word>;

Valuation valuation_of(const GroupTerms& group, const InputValues& values);
/// Empty if there is none.
Row row_for(const GroupTerms& group, const InputValues& values);
/// The values with which `solver` has just answered yes.
InputValues values_from(const GroupTerms& group, Solver& solver);

/// Runs a function of `groups_in_c` for each of its `clauses`. Throws `InputError` if the result is not
/// exact. An overflow in one of the first `strict_clauses` leaves no row; in the others it leaves no value.
GroupTerms group_terms(const machine::Program& program, FunctionId function, std::size_t clauses,
                       std::size_t strict_clauses);

}  // namespace logicov::solver
