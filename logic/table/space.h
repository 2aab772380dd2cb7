// Sets of points, and of pairs of points, as diagrams. A point is a string of bits, each T or F.
//
// The bits of a pair's two points alternate in the order of tests, which keeps "equal but for one bit"
// small. A set of single points tests only the first side's bits.
#pragma once

#include <string>
#include <vector>

#include "logic/diagrams.h"

namespace logicov::logic {

using Point = std::string;

enum class Side : std::uint32_t { first, second };

constexpr Side opposite(Side side) {
  return side == Side::first ? Side::second : Side::first;
}

class Space : public Diagrams {
 public:
  explicit Space(std::size_t bits) : bits_(bits) {}

  [[nodiscard]] std::size_t bits() const { return bits_; }
  static ClauseIndex variable(std::size_t bit, Side side) { return (2 * bit) + index_of(side); }

  Diagram only(const Point& point);
  /// The pairs whose second point is in `points`.
  Diagram as_second(Diagram points);
  /// The points that stand on `side` of some pair.
  Diagram ends(Diagram pairs, Side side);
  /// The points that pair with `point` when it stands on `side`.
  Diagram partners(Diagram pairs, const Point& point, Side side);

  [[nodiscard]] bool has(Diagram points, const Point& point) const { return has(points, point, point); }
  [[nodiscard]] bool has(Diagram pairs, const Point& first, const Point& second) const;
  [[nodiscard]] bool is_single(Diagram points) const;

  /// The member of a non-empty set that keeps each bit of `model`, from the first on, if it can.
  [[nodiscard]] Point nearest(Diagram points, Point model) const;
  /// The first `limit` members, with T before F.
  [[nodiscard]] std::vector<Point> members(Diagram points, std::size_t limit) const;

 private:
  std::size_t bits_;
  Memo<Diagram> ends_;
  Memo<Diagram> seconds_;
};

/// The number of points, or of pairs, in decimal. It can pass any machine integer.
std::string count_of(const Space& space, Diagram set, bool of_pairs);

}  // namespace logicov::logic
