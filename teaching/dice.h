#pragma once

#include <random>
#include <vector>

namespace logicov::teaching {

/// The standard fixes this engine and its seeding but not its distributions, so none of those is used.
class Dice {
 public:
  explicit Dice(std::initializer_list<std::uint32_t> seeds) : engine_(seeded(seeds)) {}

  std::size_t below(std::size_t bound) { return engine_() % bound; }

  template <class Item>
  Item pick(const std::vector<Item>& items) {
    return items[below(items.size())];
  }

  template <class Item>
  std::vector<Item> shuffled(std::vector<Item> items) {
    for (std::size_t left = items.size(); left > 1; --left) std::swap(items[left - 1], items[below(left)]);
    return items;
  }

 private:
  static std::mt19937_64 seeded(std::initializer_list<std::uint32_t> seeds) {
    std::seed_seq sequence(seeds.begin(), seeds.end());
    return std::mt19937_64(sequence);
  }

  std::mt19937_64 engine_;
};

}  // namespace logicov::teaching
