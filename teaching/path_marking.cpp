// Reads and marks the answers about the paths of a graph.
#include <fmt/format.h>

#include <boost/algorithm/string.hpp>
#include <set>

#include <regex>
#include "logic/graph/edge_list.h"
#include "logic/graph/test_paths.h"
#include "logic/graph/typed_line.h"
#include "model/error.h"
#include "teaching/reading.h"
#include "teaching/schemes.h"

namespace logicov::teaching {
namespace {

std::optional<NodeIndex> node_called(const FlowGraph& graph, const std::string& name) {
  auto found = std::ranges::find(graph.nodes, name, &FlowGraph::Node::name);
  if (found == graph.nodes.end())
    found = std::ranges::find_if(graph.nodes, [&](const FlowGraph::Node& node) {
      return boost::iequals(node.name, name) || boost::iequals('n' + node.name, name);
    });
  return found == graph.nodes.end() ? std::nullopt : std::optional<NodeIndex>(found - graph.nodes.begin());
}

/// The names of each path. What parts the first two names parts nodes, and anything else paths.
std::vector<Pieces> names_of_paths(const std::string& text, const FlowGraph& graph) {
  // "2.", "2)" and "p2:" number an item.
  std::string bare =
      replaced(without_heading(text),
               R"((^|[\n;]\s*)\d{1,2}[.):]\s+(?=\S)|\b(?:p|t|tp|path|test) ?\d{1,2}\s*[:=])", "$1");
  bare = replaced(replaced(bare, R"(\band\b|\.(?=\s))", ";"), R"(\bto\b)", "-");
  const bool has_short_names =
      std::ranges::all_of(graph.nodes, [](const FlowGraph::Node& node) { return node.name.size() == 1; });
  std::vector<Pieces> paths;
  for (const std::string& part : pieces_of(bare, ";\n])}|")) {
    const logic::TypedLine line(part);
    const Pieces& names = line.names();
    if (has_short_names && std::ranges::all_of(names, [&](const std::string& name) {
          return name.size() > 1 && !node_called(graph, name);
        })) {
      for (const std::string& name : names) {
        Pieces& path = paths.emplace_back();
        for (const char letter : name) path.emplace_back(1, letter);
      }
      continue;
    }
    const Pieces by_commas = pieces_of(part, ",");
    if (std::ranges::all_of(
            by_commas, [](const std::string& one) { return logic::TypedLine(one).names().size() > 1; })) {
      for (const std::string& one : by_commas)
        std::ranges::move(
            logic::TypedLine(one).chains().value_or(std::vector<Pieces>(1, logic::TypedLine(one).names())),
            std::back_inserter(paths));
    } else if (!names.empty()) {
      // In `1,2,3 1,3,4` the spaces part the paths, and in `1, 2,3` they mean nothing.
      const std::string spaced = replaced(part, R"((\w)\s+(?=\w))", "$1;");
      for (const std::string& one :
           pieces_of(by_commas.size() > 2 && part.find(", ") == std::string::npos ? spaced
                                                                                  : replaced(part, ";", ""),
                     ";"))
        paths.push_back(logic::TypedLine(one).names());
    }
  }
  return paths;
}

std::vector<Typed<NodePath>> read_paths(const std::string& text, const FlowGraph& graph) {
  std::vector<Typed<NodePath>> paths;
  for (const Pieces& names : names_of_paths(text, graph)) {
    Typed<NodePath>& path = paths.emplace_back(Typed<NodePath>{NodePath{}});
    for (const std::string& name : names) {
      const std::optional<NodeIndex> node = node_called(graph, name);
      if (!node) path = {{}, "the graph has no node " + quoted_answer(name)};
      if (path.item) path.item->push_back(*node);
    }
  }
  if (std::ranges::none_of(paths, [](const Typed<NodePath>& path) { return path.item.has_value(); }))
    throw Unreadable(paths.empty() ? "it names no node" : paths.front().slip);
  return paths;
}

/// `(1-2, 2-3)` and `((1,2), (2,3))` are the path 1 2 3.
std::string edge_pairs_as_paths(const std::string& text) {
  return replaced(
      replaced(text, R"([(\[]\s*(\w+)\s*->?\s*(\w+)\s*,\s*\2\s*->?\s*(\w+)\s*[)\]])", "($1,$2,$3)"),
      R"([(\[]\s*\((\w+),\s*(\w+)\)\s*,\s*\(\2,\s*(\w+)\)\s*[)\]])", "($1,$2,$3)");
}

/// `(x,1,3)`, `def 1 use 3` and `d1-u3` are the path 1 3, and `1: 3, 7` is two.
std::string du_pairs_as_paths(const std::string& text) {
  std::string bare = replaced(text, R"(\(\s*[a-z_]\w*\s*,(?=\s*\d+\s*,\s*\d+\s*\)))", "(");
  bare = replaced(bare, R"(\bd(?:ef)?\s*(?:at\s*)?(\d+)\W{1,5}u(?:se)?\s*(?:at\s*)?(\d+))", "($1,$2)");
  std::string pairs;
  for (const std::string& part : pieces_of(bare, ";\n")) {
    std::smatch match;
    // "1: 3 7" numbers the item 3 7.
    if (!std::regex_match(part, match, std::regex(R"(\s*(\d+)\s*:\s*(\d+(?:\s*,\s*\d+)*)\s*)")) ||
        !std::regex_search(bare, std::regex(R"(:\s*\d+\s*(?:[;\n]|$|(?:,\s*\d+\s*){2}))"))) {
      pairs += part + ';';
      continue;
    }
    for (const std::string& use : pieces_of(match[2], ", "))
      pairs += fmt::format("{} {};", match.str(1), use);
  }
  return pairs;
}

/// Empty if each step is an edge.
std::string missing_edge(const FlowGraph& graph, const NodePath& path) {
  for (std::size_t index = 1; index < path.size(); ++index) {
    if (std::ranges::none_of(graph.edges, [&](const FlowGraph::Edge& edge) {
          return edge.from == path[index - 1] && edge.to == path[index];
        }))
      return fmt::format("there is no edge {}-{}", graph.nodes[path[index - 1]].name,
                         graph.nodes[path[index]].name);
  }
  return "";
}

std::string why_no_du_pair(const FlowGraph& graph, const NodePath& path, const std::set<NodePath>& right) {
  if (path.size() != 2) return "a du-pair has two nodes";
  const auto has = [&](std::size_t side) {
    return std::ranges::any_of(right, [&](const NodePath& pair) { return pair.at(side) == path[side]; });
  };
  const std::string& from = graph.nodes[path[0]].name;
  const std::string& to = graph.nodes[path[1]].name;
  if (!has(0)) return fmt::format("no definition at {} reaches a use", from);
  return has(1) ? fmt::format("no path leads from {} to {} without another definition", from, to)
                : fmt::format("no definition reaches a use at {}", to);
}

std::string why_wrong(const FlowGraph& graph, const NodePath& path, const std::string& noun,
                      const std::set<NodePath>& right) {
  if (noun == "du-pair") return why_no_du_pair(graph, path, right);
  if (std::string edge = missing_edge(graph, path); !edge.empty()) return edge;
  if (noun == "edge pair") return "it has not three nodes";
  for (const NodePath& longer : right) {
    if (!std::ranges::search(longer, path).empty()) return "it is part of " + logic::path_text(graph, longer);
  }
  return "it repeats a node, so it is not simple";
}

}  // namespace

Mark mark_paths(const AnswerKey& key, const std::string& answer) {
  const FlowGraph graph = logic::read_edge_list({"the graph", key.subject}).functions[FunctionId{}].graph;
  const std::string& noun = key.items.at(0);
  std::set<NodePath> right;
  for (const Typed<NodePath>& path : read_paths(key.answer, graph)) {
    if (!path.item) throw InputError("a key's answer is no list of paths");
    right.insert(*path.item);
  }
  Mark mark;
  std::set<NodePath> given;
  const std::string typed = noun == "du-pair"     ? du_pairs_as_paths(answer)
                            : noun == "edge pair" ? edge_pairs_as_paths(answer)
                                                  : answer;
  for (const auto& [path, slip] : read_paths(typed, graph)) {
    if (!path) {
      mark.add(slip, "");
    } else if (given.insert(*path).second && !right.contains(*path)) {
      mark.add(fmt::format("{} is no {}", logic::path_text(graph, *path), noun),
               why_wrong(graph, *path, noun, right));
    }
  }
  const std::size_t wrong = mark.remarks.size();
  for (const NodePath& path : right) {
    if (!given.contains(path)) mark.add(logic::path_text(graph, path) + " is missing", "");
  }
  mark.share = share_of_list(wrong, mark.remarks.size() - wrong, right.size());
  return mark;
}

Mark mark_tours(const AnswerKey& key, const std::string& answer) {
  const Unit unit = logic::read_edge_list({"the graph", key.subject});
  const FlowGraph& graph = unit.functions[FunctionId{}].graph;
  const logic::Criterion& criterion = logic::criterion_named(key.criterion);
  if (!criterion.has_paths) throw InputError(fmt::format("`{}` is no criterion of paths", key.criterion));
  const std::vector<logic::Tour> tours = criterion.of_graph(unit, {}, {.is_whole = true});
  Mark mark;
  std::vector<NodePath> tests;
  for (const auto& [path, slip] : read_paths(answer, graph)) {
    if (!path) {
      mark.add(slip, "");
    } else if (logic::is_test_path(graph, *path)) {
      tests.push_back(*path);
    } else {
      const std::string edge = missing_edge(graph, *path);
      mark.add(logic::path_text(graph, *path) + " does not follow the edges from a start to an end",
               !edge.empty() ? edge
               : graph.nodes[path->front()].is_initial
                   ? "no run ends at " + graph.nodes[path->back()].name
                   : "no run starts at " + graph.nodes[path->front()].name);
    }
  }
  const std::size_t slips = mark.remarks.size();
  std::set<std::size_t> met;
  for (const std::vector<std::size_t>& own : logic::tours_met(unit, {}, tours, tests))
    met.insert(own.begin(), own.end());
  for (std::size_t index = 0; index < tours.size(); ++index) {
    if (!met.contains(index))
      mark.add("no path tours " + logic::path_text(graph, tours[index].paths.front()), "");
  }
  // A slip that has left a gap has been paid for.
  mark.share = std::min(share_of(met.size(), tours.size()), share_of(tests.size(), tests.size() + slips));
  return mark;
}

}  // namespace logicov::teaching
