#pragma once

#include <string>

#include "model/random.h"

namespace logicov::teaching {

/// An edge list with the definitions and uses of one variable. Level 1 has two branches, level 2 a branch and
/// a loop, and level 3 a further branch inside the loop.
std::string invent_graph(Random& random, unsigned level);

}  // namespace logicov::teaching
