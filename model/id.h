// Indices that cannot be mixed up, and the tables that they index.
#pragma once

#include <cstdint>
#include <ranges>
#include <utility>
#include <vector>

namespace logicov::inline model {

enum class TypeId : std::uint32_t {};
enum class FunctionId : std::uint32_t {};
enum class GlobalId : std::uint32_t {};
enum class ProbeId : std::uint32_t {};
enum class PredicateId : std::uint32_t {};

/// The position of a clause in its predicate, and of its letter in a row.
using ClauseIndex = std::uint32_t;

template <class Id>
constexpr std::uint32_t index_of(Id id) {
  return static_cast<std::uint32_t>(id);
}

/// A vector that only its own kind of id can index.
template <class Id, class Item>
class Table {
 public:
  Table() = default;
  explicit Table(std::size_t count) : items_(count) {}

  Id add(Item item) {
    items_.push_back(std::move(item));
    return static_cast<Id>(items_.size() - 1);
  }
  Item& operator[](Id id) { return items_[index_of(id)]; }
  const Item& operator[](Id id) const { return items_[index_of(id)]; }

  [[nodiscard]] std::size_t size() const { return items_.size(); }
  [[nodiscard]] bool empty() const { return items_.empty(); }
  [[nodiscard]] auto begin() const { return items_.begin(); }
  [[nodiscard]] auto end() const { return items_.end(); }
  [[nodiscard]] auto begin() { return items_.begin(); }
  [[nodiscard]] auto end() { return items_.end(); }
  [[nodiscard]] auto ids() const {
    return std::views::iota(std::size_t{0}, items_.size()) |
           std::views::transform([](std::size_t index) { return static_cast<Id>(index); });
  }

 private:
  std::vector<Item> items_;
};

}  // namespace logicov::inline model
