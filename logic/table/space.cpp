#include "logic/table/space.h"

namespace logicov::logic {
namespace {

bool is_constant(Diagram set) {
  return set == Diagram::never || set == Diagram::always;
}

Side side_of(ClauseIndex variable) {
  return static_cast<Side>(variable % 2);
}

}  // namespace

Diagram Space::only(const Point& point) {
  Row both_sides(2 * point.size(), kNoValue);
  for (std::size_t bit = 0; bit < point.size(); ++bit) both_sides[variable(bit, Side::first)] = point[bit];
  return cube(both_sides);
}

Diagram Space::as_second(Diagram points) {
  if (is_constant(points)) return points;
  if (const auto known = seconds_.find({index_of(points)})) return *known;
  const ClauseIndex tested = top(points);
  const Diagram low = as_second(branch(points, tested, false));
  const Diagram high = as_second(branch(points, tested, true));
  return seconds_.keep({index_of(points)}, make(variable(tested / 2, Side::second), low, high));
}

Diagram Space::ends(Diagram pairs, Side side) {
  if (is_constant(pairs)) return pairs;
  const Memo<Diagram>::Key key{index_of(pairs), index_of(side)};
  if (const auto known = ends_.find(key)) return *known;
  const ClauseIndex tested = top(pairs);
  const Diagram low = ends(branch(pairs, tested, false), side);
  const Diagram high = ends(branch(pairs, tested, true), side);
  return ends_.keep(
      key, side_of(tested) == side ? make(variable(tested / 2, Side::first), low, high) : either(low, high));
}

Diagram Space::partners(Diagram pairs, const Point& point, Side side) {
  Memo<Diagram> done;
  const auto visit = [&](const auto& self, Diagram node) -> Diagram {
    if (is_constant(node)) return node;
    const ClauseIndex tested = top(node);
    if (side_of(tested) == side) return self(self, branch(node, tested, point[tested / 2] == kTrue));
    if (const auto known = done.find({index_of(node)})) return *known;
    const Diagram low = self(self, branch(node, tested, false));
    const Diagram high = self(self, branch(node, tested, true));
    return done.keep({index_of(node)}, make(variable(tested / 2, Side::first), low, high));
  };
  return visit(visit, pairs);
}

bool Space::has(Diagram pairs, const Point& first, const Point& second) const {
  while (!is_constant(pairs)) {
    const ClauseIndex tested = top(pairs);
    pairs = branch(pairs, tested, (side_of(tested) == Side::first ? first : second)[tested / 2] == kTrue);
  }
  return pairs == Diagram::always;
}

bool Space::is_single(Diagram points) const {
  for (std::size_t bit = 0; bit < bits_; ++bit) {
    const Diagram low = branch(points, variable(bit, Side::first), false);
    const Diagram high = branch(points, variable(bit, Side::first), true);
    if (low != Diagram::never && high != Diagram::never) return false;
    points = low == Diagram::never ? high : low;
  }
  return points != Diagram::never;
}

Point Space::nearest(Diagram points, Point model) const {
  while (!is_constant(points)) {
    const ClauseIndex tested = top(points);
    bool value = model[tested / 2] == kTrue;
    if (branch(points, tested, value) == Diagram::never) value = !value;
    model[tested / 2] = letter_of(value);
    points = branch(points, tested, value);
  }
  return model;
}

std::vector<Point> Space::members(Diagram points, std::size_t limit) const {
  std::vector<Point> found;
  Point point(bits_, kTrue);
  const auto visit = [&](const auto& self, Diagram node, std::size_t bit) -> void {
    if (node == Diagram::never || found.size() == limit) return;
    if (bit == bits_) return found.push_back(point);
    for (const bool value : {true, false}) {
      point[bit] = letter_of(value);
      self(self, branch(node, variable(bit, Side::first), value), bit + 1);
    }
  };
  visit(visit, points, 0);
  return found;
}

}  // namespace logicov::logic
