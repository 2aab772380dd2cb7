// A covering problem with dense indices, and a selection of its candidates that keeps count of what
// it meets.
#pragma once

#include <cstdint>
#include <vector>

#include "solver/suite/cover/smallest_cover.h"

namespace logicov::solver::cover {

using Index = std::uint32_t;
using Indices = std::vector<Index>;

/// The steps that a search may still take.
class Work {
 public:
  explicit Work(std::size_t steps) : left_(steps) {}

  void spend(std::size_t steps) { left_ -= steps < left_ ? steps : left_; }
  [[nodiscard]] bool is_spent() const { return left_ == 0; }

 private:
  std::size_t left_;
};

struct Instance {
  struct Pair {
    Index need = 0;
    Index first = 0;   ///< A choice.
    Index second = 0;  ///< The same choice again, if the alternative has only one.
  };

  /// Equal choices and needs are stored once, and a need with few alternatives becomes several needs
  /// of one choice each.
  explicit Instance(const std::vector<Need>& given);

  /// The candidates that are numbered `numbers` by the caller, less those that serve no need.
  [[nodiscard]] Indices candidates_named(const std::vector<std::size_t>& numbers) const;

  /// Takes each candidate out of the choices if another is in all of its choices. Some smallest cover
  /// remains. Returns for each candidate the one that stands for it.
  Indices drop_dominated(Work& work);

  std::vector<std::size_t> names;     ///< For each candidate, the caller's number.
  std::vector<Indices> choices;       ///< For each choice, its candidates in ascending order.
  std::vector<Pair> pairs;            ///< The alternatives.
  std::vector<Indices> needs;         ///< For each need, its pairs.
  std::vector<Indices> choices_with;  ///< For each candidate, in ascending order.
  std::vector<Indices> pairs_with;    ///< For each choice.
};

class Selection {
 public:
  Selection(const Instance& instance, const Indices& members, Work& work);

  /// Both return the weight of the needs that the change meets or opens.
  std::uint64_t add(Index candidate);
  std::uint64_t remove(Index candidate);
  /// Makes each open need weigh more.
  void stress_open_needs();

  [[nodiscard]] const Indices& members() const { return members_; }
  [[nodiscard]] bool is_cover() const { return open_ == 0; }
  [[nodiscard]] bool is_hit(Index choice) const { return hits_[choice] != 0; }
  [[nodiscard]] Indices open_needs() const;

 private:
  const Instance& instance_;
  Work& work_;
  Indices members_;
  Indices hits_;  ///< For each choice, its members.
  Indices met_;   ///< For each need, its pairs that are met.
  std::vector<std::uint64_t> weights_;
  std::size_t open_;
};

}  // namespace logicov::solver::cover
