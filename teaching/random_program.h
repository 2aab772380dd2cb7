// Small C functions for questions, made up at random.
#pragma once

#include "model/random.h"
#include "teaching/subject.h"

namespace logicov::teaching {

/// Level 1 has three plain conditions. Level 2 adds a helper and a decision of two clauses, and level 3 one
/// of three, nesting or a loop. `turn` chooses what the function is about.
Excerpt invent_program(Random& random, unsigned level, std::size_t turn);

}  // namespace logicov::teaching
