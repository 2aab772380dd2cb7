// Predicates, programs and graphs that are made up at random. Levels go from 1 to 3.
#pragma once

#include "teaching/rule.h"
#include "teaching/subject.h"

namespace logicov::teaching {

/// Themes and programs take turns, so that a sheet does not repeat itself.
Rule invent_rule(Random& random, unsigned level, std::size_t turn);
/// Two of its clauses compare the same number.
Rule invent_typed_rule(Random& random, unsigned level, std::size_t turn);
Excerpt invent_program(Random& random, unsigned level, std::size_t turn);
/// An edge list of branches and loops, with the definitions and uses of one variable.
std::string invent_graph(Random& random, unsigned level);

}  // namespace logicov::teaching
