#include "teaching/drawing.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "emit/report/document.h"
#include "emit/report/markup.h"

namespace logicov::teaching {
namespace {

constexpr double kRadius = 15;
constexpr double kColumnPitch = 68;
constexpr double kRowPitch = 62;

/// For each node, the length of the longest way to it that takes no edge back.
std::vector<unsigned> columns_of(const FlowGraph& graph) {
  std::set<NodeIndex> seen;
  std::vector<NodeIndex> finished;
  const std::function<void(NodeIndex)> visit = [&](NodeIndex node) {
    if (!seen.insert(node).second) return;
    for (const FlowGraph::Edge& edge : graph.edges) {
      if (edge.from == node) visit(edge.to);
    }
    finished.push_back(node);
  };
  for (const bool is_initial : {true, false}) {
    for (NodeIndex node = 0; node < graph.nodes.size(); ++node) {
      if (graph.nodes[node].is_initial == is_initial) visit(node);
    }
  }
  std::vector<unsigned> columns(graph.nodes.size());
  for (auto node = finished.rbegin(); node != finished.rend(); ++node) {
    for (const FlowGraph::Edge& edge : graph.edges) {
      if (edge.from == *node && std::find(node + 1, finished.rend(), edge.to) != finished.rend())
        columns[edge.to] = std::max(columns[edge.to], columns[*node] + 1);
    }
  }
  return columns;
}

}  // namespace

Drawing::Drawing(const FlowGraph& graph) {
  const std::vector<unsigned> columns = columns_of(graph);
  std::map<unsigned, double> placed;
  std::vector<std::vector<Stroke>> routes;
  for (NodeIndex node = 0; node < graph.nodes.size(); ++node) {
    const auto beside = static_cast<double>(std::ranges::count(columns, columns[node]) - 1);
    const Point centre(kColumnPitch * columns[node], kRowPitch * (placed[columns[node]]++ - beside / 2));
    circles_.push_back({centre, graph.nodes[node].name, graph.nodes[node].is_final});
    if (graph.nodes[node].is_initial)
      routes.push_back({{centre - 2.5 * kRadius, centre - 2 * kRadius, centre - kRadius}});
  }
  for (const FlowGraph::Edge& edge : graph.edges)
    routes.push_back(routes_for(circles_[edge.from].centre, circles_[edge.to].centre,
                                columns[edge.to] <= columns[edge.from]));

  // Each arrow in turn takes the route that clashes least with the others, until none can do better.
  std::vector<Stroke> shafts;
  for (const std::vector<Stroke>& own : routes) shafts.push_back(own.front());
  for (bool has_moved = true; std::exchange(has_moved, false);) {
    for (std::size_t index = 0; index < shafts.size(); ++index) {
      const auto clash = [&](const Stroke& shaft) {
        double sum = 0;
        for (std::size_t other = 0; other < shafts.size(); ++other)
          sum += other == index ? 0 : clash_of(shaft, shafts[other]);
        return sum;
      };
      const double now = clash(shafts[index]);
      if (now == 0) continue;
      const Stroke best = std::ranges::min(routes[index], {}, clash);
      if (clash(best) > now - 0.01) continue;
      shafts[index] = best;
      has_moved = true;
    }
  }
  for (const Stroke& shaft : shafts) add_arrow(shaft);
}

std::vector<Drawing::Stroke> Drawing::routes_for(Point from, Point to, bool goes_back) const {
  std::vector<Stroke> routes;
  if (from == to) {
    for (const double side : {-1.57, 1.57, -0.8, 0.8, -2.35, 2.35})
      routes.push_back({from + std::polar(kRadius, side - 0.75), from + std::polar(4 * kRadius, side),
                        from + std::polar(kRadius, side + 0.75)});
    return routes;
  }
  const auto is_clear = [&](const Stroke& route) {
    constexpr int kSteps = 32;
    for (int step = 1; step < kSteps; ++step) {
      const Point at = route.at(static_cast<double>(step) / kSteps);
      const auto is_hit = [&](const Circle& circle) {
        return circle.centre != from && circle.centre != to && std::abs(circle.centre - at) < 1.4 * kRadius;
      };
      if (std::ranges::any_of(circles_, is_hit)) return false;
    }
    return true;
  };
  // To the left first, which parts an edge from its reverse. A bend near one end changes how it meets that
  // node.
  const Point left = (to - from) / std::abs(to - from) * Point(0, -1);
  Stroke route;
  for (int attempt = goes_back ? 3 : 0; attempt < 24; ++attempt) {
    const int size = (attempt + 1) / 2;
    for (const double part : {0.5, 0.8, 0.2, 1.0}) {
      if (size == 0 && part != 0.5) continue;
      const Point control = from + (to - from) * part + left * (20.0 * size * (attempt % 2 == 1 ? 1 : -1));
      const auto rim = [&](Point centre) { return centre + std::polar(kRadius, std::arg(control - centre)); };
      route = {rim(from), control, rim(to)};
      if (is_clear(route)) routes.push_back(route);
    }
  }
  return routes.empty() ? std::vector{route} : routes;
}

double Drawing::clash_of(const Stroke& one, const Stroke& other) {
  const auto overlap = [](const Stroke& arrow, const Stroke& shaft) {
    constexpr int kSteps = 96;
    constexpr double kRoom = 8;  // Around the middle of a head.
    const Point head = arrow.to + std::polar(4.0, std::arg(arrow.control - arrow.to));
    double nearest = kRoom * kRoom;
    for (int step = 0; step <= kSteps; ++step)
      nearest = std::min(nearest, std::norm(shaft.at(static_cast<double>(step) / kSteps) - head));
    return kRoom - std::sqrt(nearest);
  };
  return overlap(one, other) + overlap(other, one);
}

void Drawing::add_arrow(const Stroke& shaft) {
  strokes_.push_back(shaft);
  for (const double angle : {-0.4, 0.4}) {
    const Point barb = std::polar(8.0, std::arg(shaft.control - shaft.to) + angle);
    strokes_.push_back({shaft.to + barb, shaft.to + barb / 2.0, shaft.to});
  }
}

std::pair<Drawing::Point, Drawing::Point> Drawing::corners() const {
  Point low;
  Point high;
  const auto take = [&](Point point, double margin) {
    low = {std::min(low.real(), point.real() - margin), std::min(low.imag(), point.imag() - margin)};
    high = {std::max(high.real(), point.real() + margin), std::max(high.imag(), point.imag() + margin)};
  };
  for (const Circle& circle : circles_) take(circle.centre, kRadius + 4);
  for (const Stroke& stroke : strokes_) {
    for (const double part : {0.25, 0.5, 0.75}) take(stroke.at(part), 10);
  }
  return {low, high};
}

std::string Drawing::svg() const {
  const auto [low, high] = corners();
  std::string text = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="The graph" width="{2:.0f}" )"
      R"(viewBox="{0:.0f} {1:.0f} {2:.0f} {3:.0f}" fill="none" stroke="currentColor">)",
      low.real(), low.imag(), (high - low).real(), (high - low).imag());
  for (const auto& [centre, name, is_final] : circles_) {
    for (const double radius : is_final ? std::vector{kRadius, kRadius - 3} : std::vector{kRadius})
      text +=
          fmt::format(R"(<circle cx="{:.0f}" cy="{:.0f}" r="{}"/>)", centre.real(), centre.imag(), radius);
    text += fmt::format(
        R"(<text x="{:.0f}" y="{:.0f}" font-size="14" text-anchor="middle" fill="currentColor" stroke="none">{}</text>)",
        centre.real(), centre.imag() + 5, emit::markup_text(name));
  }
  for (const auto& [from, control, to] : strokes_) {
    text += fmt::format(R"(<path d="M{:.1f} {:.1f}Q{:.1f} {:.1f} {:.1f} {:.1f}"/>)", from.real(), from.imag(),
                        control.real(), control.imag(), to.real(), to.imag());
  }
  return text + "</svg>\n";
}

std::string Drawing::latex() const {
  constexpr double kLineWidth = 430;
  const std::pair<Point, Point> box = corners();
  const Point size = box.second - box.first;
  const auto place = [&](Point point) {
    return fmt::format("({:.1f},{:.1f})", point.real() - box.first.real(), box.second.imag() - point.imag());
  };
  std::string text =
      fmt::format("\\setlength{{\\unitlength}}{{{:.2f}pt}}\n\\begin{{picture}}({:.0f},{:.0f})\n",
                  std::min(0.7, kLineWidth / size.real()), size.real(), size.imag());
  for (const auto& [centre, name, is_final] : circles_) {
    for (const double radius : is_final ? std::vector{kRadius, kRadius - 3} : std::vector{kRadius})
      text += fmt::format("\\put{}{{\\circle{{{}}}}}\n", place(centre), 2 * radius);
    text += fmt::format("\\put{}{{\\makebox(0,0){{{}\\unskip}}}}\n", place(centre),
                        emit::document::as_latex({emit::document::Sentence{name}}));
  }
  for (const auto& [from, control, to] : strokes_)
    text += fmt::format("\\qbezier{}{}{}\n", place(from), place(control), place(to));
  return text + "\\end{picture}\n";
}

}  // namespace logicov::teaching
