// A solver that works on bits cannot see that a product of positive numbers is positive: it has to search
// the whole multiplier. Told so, it answers at once.
#pragma once

#include <span>

#include "solver/smt/terms.h"

namespace logicov::solver {

/// Laws of sign and size for the products, quotients and remainders below `roots`. The result holds for all
/// values, so adding it to a question never changes the answer.
Term arithmetic_laws(Terms& terms, std::span<const Term> roots);

/// `goal` with those laws, if it has a signed remainder. From its gates alone, Z3 only sometimes finds in
/// time that one has the sign of its dividend.
Term with_laws_of_remainders(Terms& terms, Term goal);

/// A goal that holds whenever `goal` does, and has variables for its products, quotients and floating
/// results. It knows of them only these laws, that equal operands give equal results, and that the size of a
/// quotient or a remainder depends on sizes alone. So it takes a solver far less time.
Term without_hard_arithmetic(Terms& terms, Term goal);

}  // namespace logicov::solver
