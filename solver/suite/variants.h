#pragma once

#include "solver/budget.h"
#include "solver/search/corpus.h"

namespace logicov {

/// Adds tests to `report` until each row of evidence has `count` different ones, or no other is found.
void add_variants(Corpus& corpus, const Survey& survey, unsigned count, const Budget& budget, Report& report);

}  // namespace logicov
