#pragma once

#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <utility>
#include <vector>

namespace logicov::inline model {

/// Seeded random numbers, from SplitMix64. The standard distributions differ between libraries, and results
/// must not.
class Random {
 public:
  Random() = default;
  /// Different lists of seeds give unrelated sequences.
  explicit Random(std::initializer_list<std::uint64_t> seeds) {
    for (const std::uint64_t seed : seeds) state_ = next() ^ seed;
    state_ = next();
  }

  std::uint64_t next() {
    std::uint64_t mixed = state_ += 0x9E3779B97F4A7C15ULL;
    mixed = (mixed ^ (mixed >> 30U)) * 0xBF58476D1CE4E5B9ULL;
    mixed = (mixed ^ (mixed >> 27U)) * 0x94D049BB133111EBULL;
    return mixed ^ (mixed >> 31U);
  }

  std::uint64_t below(std::uint64_t bound) {
    return static_cast<std::uint64_t>(__uint128_t{next()} * bound >> 64U);
  }
  std::int64_t between(std::int64_t low, std::int64_t high) {
    return low + static_cast<std::int64_t>(below(high - low + 1));
  }
  bool one_in(std::uint64_t chances) { return below(chances) == 0; }

  template <class Items>
  const auto& pick(const Items& items) {
    return std::data(items)[below(std::size(items))];
  }
  template <class Item>
  Item pick(std::vector<Item>&& items) {
    return std::move(items[below(items.size())]);
  }
  /// Later items are likelier.
  template <class Items>
  const auto& pick_late(const Items& items) {
    return std::data(items)[std::size(items) - 1 - below(below(std::size(items)) + 1)];
  }

  template <class Item>
  void shuffle(std::vector<Item>& items) {
    for (std::size_t left = items.size(); left > 1; --left) std::swap(items[left - 1], items[below(left)]);
  }
  template <class Item>
  std::vector<Item> shuffled(std::vector<Item> items) {
    shuffle(items);
    return items;
  }

 private:
  std::uint64_t state_ = 0;
};

}  // namespace logicov::inline model
