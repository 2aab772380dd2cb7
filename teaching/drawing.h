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
  };

  void add_edge(Point from, Point to, bool goes_back);
  void add_arrow(const Stroke& shaft);
  [[nodiscard]] std::pair<Point, Point> corners() const;

  std::vector<Circle> circles_;
  std::vector<Stroke> strokes_;
};

}  // namespace logicov::teaching
