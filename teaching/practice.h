#pragma once

#include <iosfwd>

#include "teaching/engine.h"
#include "teaching/exercise.h"

namespace logicov::teaching {

/// Asks each question until it is answered rightly or given up. Its first readable answer makes its score.
void practise(const Engines& engines, const Sheet& sheet, std::istream& in, std::ostream& out);

}  // namespace logicov::teaching
