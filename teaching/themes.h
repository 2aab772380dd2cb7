// Predicates that are made up at random. Levels go from 1 to 3.
#pragma once

#include "model/random.h"
#include "teaching/rule.h"

namespace logicov::teaching {

/// Themes take turns, so that a sheet does not repeat itself.
Rule invent_rule(Random& random, unsigned level, std::size_t turn);
/// Two of its clauses compare the same number.
Rule invent_typed_rule(Random& random, unsigned level, std::size_t turn);

}  // namespace logicov::teaching
