// Interval arithmetic on terms. It decides most overflow checks before any solver sees them, and
// lets the solver work on fewer bits.
#pragma once

#include "solver/smt/terms.h"

namespace logicov::solver {

/// Bounds for `node`, whose operands are in `terms`.
Range range_of(const Terms& terms, const TermNode& node);

/// Bounds on the exact sum, difference or product of operands of at most 64 bits.
Range exact_range(machine::Op op, const Range& a, const Range& b);

/// The fewest bits that hold every value in `range` as a signed number.
unsigned signed_width(const Range& range);

}  // namespace logicov::solver
