#pragma once

#include <random>
#include <utility>
#include <vector>

namespace logicov::solver {

/// Unlike `std::shuffle`, this gives the same order with every standard library.
template <class Item>
void shuffle_portably(std::vector<Item>& items, std::mt19937& random) {
  for (std::size_t count = items.size(); count > 1; --count)
    std::swap(items[count - 1], items[random() % count]);
}

}  // namespace logicov::solver
