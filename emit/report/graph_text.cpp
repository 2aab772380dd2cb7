#include "emit/report/graph_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/replace.hpp>
#include <nlohmann/json.hpp>

#include "emit/report/document.h"
#include "logic/graph/tour.h"

namespace logicov::emit {
namespace {

/// Graphviz also reads entities in a label.
std::string dot_text(std::string text) {
  for (const auto& [plain, safe] : {std::pair{"\\", "\\\\"}, {"\"", "\\\""}, {"&", "&amp;"}})
    boost::replace_all(text, plain, safe);
  return text;
}

}  // namespace

std::vector<std::string> lines_of(const Unit& unit, const FlowGraph::Node& node) {
  std::vector<std::string> lines;
  for (const PointId point : node.points) {
    if (unit.points[point].kind == FlowPoint::Kind::statement) lines.push_back(unit.points[point].text);
  }
  if (lines.empty() && unit.points[node.point].location.line != 0)
    lines.push_back(unit.points[node.point].text);
  return lines;
}

std::string graph_text(const Unit& unit, FunctionId function, const GraphAnswer& answer) {
  using namespace document;
  const FlowGraph& graph = unit.functions[function].graph;
  Document text;
  if (unit.functions[function].is_subject) {
    Grid nodes{{"node", "line", "code", "next"}};
    for (NodeIndex index = 0; index < graph.nodes.size(); ++index) {
      std::vector<std::string> next;
      for (const auto& [from, to, label] : graph.edges) {
        if (from == index) next.push_back(graph.nodes[to].name + (label.empty() ? "" : " (" + label + ')'));
      }
      const FlowGraph::Node& node = graph.nodes[index];
      nodes.body.push_back({node.name, std::to_string(unit.points[node.point].location.line),
                            fmt::format("{}", fmt::join(lines_of(unit, node), "; ")),
                            fmt::format("{}", fmt::join(next, ", "))});
    }
    text.emplace_back(std::move(nodes));
  }

  Grid requirements{{"requirement", "test"}};
  for (const GraphAnswer::Entry& entry : answer.requirements)
    requirements.body.push_back({entry.goal, entry.test ? std::to_string(*entry.test + 1) : "none can"});
  Grid tests{{"test", "path"}};
  for (const NodePath& path : answer.tests)
    tests.body.push_back({std::to_string(tests.body.size() + 1), logic::path_text(graph, path)});
  text.insert(text.end(),
              {Heading{fmt::format("{}: {} requirements", answer.title, answer.requirements.size())},
               requirements, Heading{fmt::format("{} test paths", answer.tests.size())}, tests});
  return as_text(text);
}

std::string graph_json(const Unit& unit, FunctionId function, const GraphAnswer& answer) {
  using Json = nlohmann::ordered_json;
  const FlowGraph& graph = unit.functions[function].graph;
  const auto names = [&](const NodePath& path) {
    Json list = Json::array();
    for (const NodeIndex node : path) list.push_back(graph.nodes[node].name);
    return list;
  };
  Json json{{"version", 1}};
  for (const char* list : {"nodes", "edges", "requirements", "goals", "met_by", "tests"})
    json[list] = Json::array();
  for (const FlowGraph::Node& node : graph.nodes)
    json["nodes"].push_back({{"name", node.name},
                             {"initial", node.is_initial},
                             {"final", node.is_final},
                             {"code", lines_of(unit, node)}});
  for (const FlowGraph::Edge& edge : graph.edges) json["edges"].push_back(names({edge.from, edge.to}));
  for (const GraphAnswer::Entry& entry : answer.requirements) {
    json["requirements"].push_back(names(entry.path));
    json["goals"].push_back(entry.goal);
    json["met_by"].push_back(entry.test ? Json(*entry.test) : Json());
  }
  for (const NodePath& path : answer.tests) json["tests"].push_back(names(path));
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string graph_dot(const Unit& unit, FunctionId function) {
  const FlowGraph& graph = unit.functions[function].graph;
  std::string text = "digraph flow {\n  node [fontname=\"monospace\"];\n";
  for (NodeIndex index = 0; index < graph.nodes.size(); ++index) {
    const FlowGraph::Node& node = graph.nodes[index];
    const std::vector<std::string> lines = lines_of(unit, node);
    std::string label = dot_text(node.name);
    for (const std::string& line : lines) label += "\\n" + dot_text(line);
    const char* shape = lines.empty()                                  ? "circle"
                        : node.kind == FlowGraph::Node::Kind::decision ? "hexagon"
                                                                       : "box";
    text += fmt::format("  n{} [label=\"{}\", shape={}{}];\n", index, label, shape,
                        node.is_final ? ", peripheries=2" : "");
    if (node.is_initial) text += fmt::format("  start{0} [shape=point];\n  start{0} -> n{0};\n", index);
  }
  for (const auto& [from, to, label] : graph.edges)
    text += fmt::format("  n{} -> n{}{};\n", from, to,
                        label.empty() ? "" : " [label=\"" + dot_text(label) + "\"]");
  return text + "}\n";
}

}  // namespace logicov::emit
