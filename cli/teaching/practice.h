#pragma once

#include <iosfwd>

#include "emit/exercises/engine.h"
#include "emit/exercises/exercise.h"

namespace logicov {

/// Asks each question until it is answered rightly or given up. Its first readable answer makes its score.
void practise(const Engines& engines, const Sheet& sheet, std::istream& in, std::ostream& out);

}  // namespace logicov
