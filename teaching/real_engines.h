#pragma once

#include "teaching/engine.h"

namespace logicov::teaching {

/// The frontend and the solver, as exercises use them. They remember their latest answers.
Engines real_engines();

}  // namespace logicov::teaching
