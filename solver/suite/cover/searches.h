// The two searches behind `search_cover`. Each replaces `best`, a cover, by any smaller one that it finds.
#pragma once

#include "solver/suite/cover/instance.h"

namespace logicov::solver::cover {

/// Swaps candidates in and out of a selection that is one short, favouring the needs that stay open
/// longest. Good at finding, but proves nothing.
void swap_candidates(const Instance& instance, Indices& best, std::size_t floor, Work work);

/// Branch and bound. Returns a lower bound, which is the size of `best` if the search ended.
std::size_t branch_and_bound(const Instance& instance, Indices& best, std::size_t floor, Work work);

}  // namespace logicov::solver::cover
