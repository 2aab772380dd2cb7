// A small graph, laid out from left to right. It needs no Graphviz, so a seed gives the same picture
// everywhere.
#pragma once

#include <complex>
#include "model/flow.h"

namespace logicov::teaching {

class Drawing {
 public:
  explicit Drawing(const FlowGraph& graph);

  [[nodiscard]] std::string svg() const;
  /// A `picture`, which needs no package.
  [[nodiscard]] std::string latex() const;

 private:
  using Point = std::complex<double>;

  struct Circle {
    Point centre;
    std::string name;
    bool is_final = false;
  };
  /// A quadratic Bezier curve.
  struct Stroke {
    Point from;
    Point control;
    Point to;

    [[nodiscard]] Point at(double part) const {
      return (1 - part) * (1 - part) * from + 2 * part * (1 - part) * control + part * part * to;
    }
  };

  /// The ways to draw an edge, with the least bend first.
  [[nodiscard]] std::vector<Stroke> routes_for(Point from, Point to, bool goes_back) const;
  /// Above zero if the head of either arrow touches the other.
  static double clash_of(const Stroke& one, const Stroke& other);
  void add_arrow(const Stroke& shaft);
  [[nodiscard]] std::pair<Point, Point> corners() const;

  std::vector<Circle> circles_;
  std::vector<Stroke> strokes_;
};

}  // namespace logicov::teaching
