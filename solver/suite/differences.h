// Whether a test's assertions fail on what another run shows. Where that is in doubt, they do not.
#pragma once

#include "model/test.h"
#include "model/unit.h"

namespace logicov::solver {

/// A test asserts at least this many parts of an object or of a C++ result.
inline constexpr std::ptrdiff_t kAssertedParts = 16;

/// The first of `expected` that `seen` contradicts, which is made decisive. Both are in ascending order.
const Observation* mark_difference(const Unit& unit, std::vector<Observation>& expected,
                                   const std::vector<Observation>& seen);

/// By their results, their stubs' calls, `errno` or the exit status. The two runs end in the same way.
bool tells_calls_apart(const Unit& unit, Test& test, const Expectations& seen);

}  // namespace logicov::solver
