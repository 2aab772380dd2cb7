// Rows of a truth table, and sets of them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/id.h"

namespace logicov::inline model {

/// One letter for each clause. A row with dashes stands for all of its completions.
using Row = std::string;

inline constexpr char kTrue = 'T';
inline constexpr char kFalse = 'F';
inline constexpr char kNoValue = '-';
/// Only from a real machine: a skipped clause that it could not evaluate. The row meets only what it would
/// meet with either value there.
inline constexpr char kUndecided = '?';

constexpr char letter_of(bool value) {
  return value ? kTrue : kFalse;
}

/// A set of complete rows, as a reduced decision diagram that tests clauses in ascending order.
struct RowSet {
  using NodeIndex = std::uint32_t;
  static constexpr NodeIndex kNone = 0;
  static constexpr NodeIndex kAll = 1;

  struct Node {
    ClauseIndex clause = 0;
    NodeIndex if_false = kNone;
    NodeIndex if_true = kNone;

    friend auto operator<=>(const Node&, const Node&) = default;
  };

  /// Children come before their parents. The first two entries stand for the terminals.
  std::vector<Node> nodes = std::vector<Node>(2);
  NodeIndex root = kAll;

  [[nodiscard]] bool empty() const { return root == kNone; }

  friend auto operator<=>(const RowSet&, const RowSet&) = default;
};

}  // namespace logicov::inline model
