#include "emit/report/html/flow_picture.h"

#include <fmt/format.h>

#include <set>

#include "emit/report/markup.h"

namespace logicov::emit::html {

std::string flow_picture(const stored::Unit& unit, const stored::Json& function) {
  constexpr int kPitch = 44;
  constexpr int kLeft = 130;
  constexpr int kWidth = 600;
  if (!function.contains("nodes")) return "";
  // An edge that no requirement names is neither toured nor missed.
  std::map<std::pair<std::string, std::string>, bool> toured;
  const std::string name = function.at("name");
  for (const stored::Requirement& requirement : unit.requirements) {
    if (requirement.function != name || requirement.criterion == "all-uses" ||
        requirement.criterion == "all-defs")
      continue;
    const std::vector<std::string> path = stored::list_in(*requirement.json, "path");
    for (std::size_t index = 0; index < path.size(); ++index) {
      toured[{path[index], ""}] |= requirement.is_covered();
      if (index > 0) toured[{path[index - 1], path[index]}] |= requirement.is_covered();
    }
  }
  if (toured.empty()) return "";
  const auto kind_of = [&](const std::string& from, const std::string& to) {
    return !toured.contains({from, to}) ? "" : toured.at({from, to}) ? "full" : "none";
  };

  std::map<std::string, int> tops;
  std::string shapes;
  for (const stored::Json& node : function["nodes"]) {
    const std::string label = node.at("name");
    const int top = 4 + kPitch * static_cast<int>(tops.size());
    const std::string_view kind = kind_of(label, "");
    tops[label] = top;
    shapes += fmt::format(
        R"(<rect class="{}" x="{}" y="{}" width="{}" height="26" rx="4"/><text x="{}" y="{}">{} {} {}</text>)",
        kind, kLeft, top, kWidth, kLeft + 8, top + 18,
        kind.empty()     ? ""
        : kind == "full" ? "&#x2713;"
                         : "&#x2717;",
        markup_text(label), markup_text(node.value("text", "")));
  }
  // Edges that go down bend to the right, and those that go back to the left.
  for (const stored::Json& edge : stored::list_in(function, "edges")) {
    const int from = tops[edge.at(0)];
    const int to = tops[edge.at(1)];
    const int side = to > from ? 1 : -1;
    const int x = to > from ? kLeft + kWidth : kLeft;
    const int bend = x + side * std::min(160, 30 + std::abs(to - from) / 4);
    const std::string outline =
        to == from + kPitch ? fmt::format("M{} {}V{}l-4 -7m4 7l4 -7", kLeft + kWidth / 2, from + 26, to)
                            : fmt::format("M{0} {1}C{2} {1} {2} {3} {0} {3}l{4} -4m{5} 4l{4} 4", x, from + 18,
                                          bend, to + 8, 7 * side, -7 * side);
    shapes += fmt::format(R"(<path class="{}" d="{}"/>)", kind_of(edge.at(0), edge.at(1)), outline);
  }
  return fmt::format(
      R"(<svg role="img" aria-label="Flow graph; dashed edges were not toured" width="{0}" viewBox="0 0 {0} {1}">{2}</svg>)",
      2 * kLeft + kWidth, kPitch * tops.size(), shapes);
}

}  // namespace logicov::emit::html
