#pragma once

#include "teaching/engine.h"
#include "teaching/exercise.h"

namespace logicov::teaching {

/// Asks each question on the terminal until it is answered rightly or given up. Its first readable answer
/// makes its score.
void practise(const Engines& engines, const Sheet& sheet);

}  // namespace logicov::teaching
