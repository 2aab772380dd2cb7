// Picks few candidates that together meet every need. Candidates are numbers of the caller's choosing.
//
//   // The first need takes 0 or 1. The second takes 1 with 2, or else 3.
//   smallest_cover({{{{0, 1}}}, {{{1}, {2}}, {{3}}}}, /*start=*/{0, 1, 2}, /*effort=*/1)  // two of them
#pragma once

#include <cstddef>
#include <vector>

namespace logicov::solver {

using Choice = std::vector<std::size_t>;  ///< Met by any one of these candidates.
using Alternative = std::vector<Choice>;  ///< Met if each of its one or two choices is.
using Need = std::vector<Alternative>;    ///< Met if any alternative is.

struct Cover {
  std::vector<std::size_t> chosen;  ///< In ascending order. None can be left out.
  std::size_t lower_bound = 0;      ///< No cover is smaller.
};

/// The smallest cover found within a count of steps that grows with `effort`, so the same arguments
/// give the same answer. A need that no candidates can meet is ignored, and one that `start` leaves open
/// is met all the same. Unless there is a smaller cover, the answer keeps to the candidates of `start`.
/// The search ends early at `floor`, a lower bound that the caller knows.
Cover search_cover(const std::vector<Need>& needs, const std::vector<std::size_t>& start, unsigned effort,
                   std::size_t floor = 0);

/// The candidates of `search_cover`.
std::vector<std::size_t> smallest_cover(const std::vector<Need>& needs, std::vector<std::size_t> start,
                                        unsigned effort);

}  // namespace logicov::solver
