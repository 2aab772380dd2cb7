// A hash table for the results of operations on diagrams. These make millions of small entries and
// erase none, so it keeps them in one array instead of allocating each.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace logicov::logic {

template <class Value>
class Memo {
 public:
  using Key = std::array<std::uint32_t, 3>;

  [[nodiscard]] std::optional<Value> find(const Key& key) const { return slots_[place_of(key)].value; }

  /// Records `value` under a key that has none yet, and returns it.
  Value keep(const Key& key, Value value) {
    if (++size_ * 3 > slots_.size() * 2) grow();
    slots_[place_of(key)] = {key, value};
    return value;
  }

  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  struct Slot {
    Key key{};
    std::optional<Value> value;
  };

  [[nodiscard]] std::size_t place_of(const Key& key) const {
    std::uint64_t hash = 0;
    for (const std::uint32_t part : key) hash = (hash + part) * 0x9E3779B97F4A7C15ULL;
    const std::size_t mask = slots_.size() - 1;
    std::size_t place = hash >> 32U & mask;
    while (slots_[place].value && !same(slots_[place].key, key)) place = (place + 1) & mask;
    return place;
  }

  static bool same(const Key& a, const Key& b) { return a[0] == b[0] && a[1] == b[1] && a[2] == b[2]; }

  void grow() {
    std::vector<Slot> old(slots_.size() * 2);
    old.swap(slots_);
    for (const Slot& slot : old) {
      if (slot.value) slots_[place_of(slot.key)] = slot;
    }
  }

  std::vector<Slot> slots_ = std::vector<Slot>(16);
  std::size_t size_ = 0;
};

}  // namespace logicov::logic
