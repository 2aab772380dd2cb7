#pragma once

#include <algorithm>
#include <string>
#include <unordered_map>
#include <vector>

#include "machine/concrete/run.h"
#include "model/random.h"

namespace logicov::solver {

/// Counts how often each comparison has been aimed at, so that the hopeless ones do not crowd out the new.
class Attempts {
 public:
  /// The least tried of a few, which then counts as tried once more.
  template <class Compared>
  const Compared& choose(const std::vector<Compared>& comparisons, Random& random) {
    const Compared* chosen =
        std::ranges::min({&random.pick(comparisons), &random.pick(comparisons), &random.pick(comparisons)},
                         {}, [&](const Compared* one) { return count_of(*one); });
    ++count_of(*chosen);
    return *chosen;
  }

 private:
  std::uint64_t& count_of(const machine::Comparison& one) {
    return one.edge ? by_edge_[*one.edge] : by_site_[one.site];
  }
  std::uint64_t& count_of(const machine::TextComparison& one) { return by_text_[one.constant]; }

  std::unordered_map<std::uint32_t, std::uint64_t> by_site_;
  std::unordered_map<std::uint32_t, std::uint64_t> by_edge_;
  std::unordered_map<std::string, std::uint64_t> by_text_;
};

}  // namespace logicov::solver
