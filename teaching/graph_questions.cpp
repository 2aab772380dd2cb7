// Questions about the paths of a graph.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "logic/graph/edge_list.h"
#include "logic/graph/paths.h"
#include "logic/graph/test_paths.h"
#include "model/error.h"
#include "teaching/kinds.h"

namespace logicov::teaching {
namespace {

constexpr std::size_t kMaxListedPaths = 24;

/// A graph with the requirements of one criterion.
struct Chart {
  std::string list;
  Unit unit;
  std::vector<logic::Tour> tours;

  [[nodiscard]] const FlowGraph& graph() const { return unit.functions[FunctionId{}].graph; }

  [[nodiscard]] std::string text(const std::vector<NodePath>& paths,
                                 std::string_view separator = "; ") const {
    std::vector<std::string> texts;
    texts.reserve(paths.size());
    for (const NodePath& path : paths) texts.push_back(logic::path_text(graph(), path));
    return texts.empty() ? "none" : fmt::format("{}", fmt::join(texts, separator));
  }

  [[nodiscard]] std::vector<NodePath> nodes(
      const std::function<bool(const FlowGraph::Node&)>& is_wanted) const {
    std::vector<NodePath> found;
    for (NodeIndex node = 0; node < graph().nodes.size(); ++node) {
      if (is_wanted(graph().nodes[node])) found.push_back({node});
    }
    return found;
  }

  [[nodiscard]] std::vector<NodePath> paths() const {
    std::vector<NodePath> all;
    all.reserve(tours.size());
    for (const logic::Tour& tour : tours) all.push_back(tour.paths.front());
    return all;
  }

  [[nodiscard]] Exercise exercise(const std::string& task, const std::string& noun,
                                  const std::vector<NodePath>& answer) const {
    std::vector<std::string> edges;
    for (const FlowGraph::Edge& edge : graph().edges)
      edges.push_back(graph().nodes[edge.from].name + "-" + graph().nodes[edge.to].name);
    return {.question = {Drawing(graph()),
                         Sentence{fmt::format("The edges are {}. A run starts at {} and ends at {}.",
                                              fmt::join(edges, ", "),
                                              text(nodes(&FlowGraph::Node::is_initial), " or "),
                                              text(nodes(&FlowGraph::Node::is_final), " or "))},
                         Sentence{task}},
            .form = fmt::format("Put spaces between nodes, and a semicolon after each {}.", noun),
            .key = {.scheme = Scheme::paths, .answer = text(answer), .subject = list, .items = {noun}}};
  }
};

std::optional<Chart> chart_for(const QuestionDraft& draft, const std::string& criterion) {
  const std::optional<std::string> list = draft.graph();
  if (!list) return std::nullopt;
  Chart chart{*list, logic::read_edge_list({"graph", *list})};
  try {
    chart.tours = logic::criterion_named(criterion).of_graph(chart.unit, {}, {.is_whole = true});
  } catch (const InputError&) {
    return std::nullopt;
  }
  // Within a level, made-up graphs take about the same work.
  const std::size_t most = draft.stock ? kMaxListedPaths : 8 + 4 * draft.level;
  const bool has_choice = chart.graph().edges.size() >= chart.graph().nodes.size();
  return has_choice && chart.tours.size() >= 3 && chart.tours.size() <= most ? std::optional(std::move(chart))
                                                                             : std::nullopt;
}

}  // namespace

Maybe ask_prime_paths(const QuestionDraft& draft) {
  const std::optional<Chart> chart = chart_for(draft, "ppc");
  if (!chart) return std::nullopt;
  const std::vector<NodePath> primes = chart->paths();
  Exercise exercise = chart->exercise(
      "List the prime paths. A simple path repeats no node, except that it may end where it starts. A prime "
      "path is a simple path that is part of no longer one.",
      "prime path", primes);
  exercise.hint =
      "From each node, extend paths until they would repeat a node. Each rotation of a cycle is a path of "
      "its own.";

  Grid grid{{"From", "Simple paths that cannot go on", "Of those, prime"}};
  const auto any = [](NodeIndex /*node*/) { return true; };
  for (NodeIndex node = 0; node < chart->graph().nodes.size(); ++node) {
    const std::vector<NodePath> simple = logic::Paths(chart->graph()).simple_from(node, any, any);
    std::vector<NodePath> longest;
    std::ranges::copy_if(simple, std::back_inserter(longest), [&](const NodePath& path) {
      return std::ranges::none_of(simple, [&](const NodePath& other) {
        return other.size() > path.size() && std::equal(path.begin(), path.end(), other.begin());
      });
    });
    std::vector<NodePath> own = primes;
    std::erase_if(own, [&](const NodePath& path) { return path.front() != node; });
    if (!longest.empty())
      grid.body.push_back({chart->text({{node}}), chart->text(longest), chart->text(own)});
  }
  exercise.solution = {Sentence{"Extend paths from each node as far as they stay simple. Then drop those "
                                "that are the tail of a longer one."},
                       grid};
  return exercise;
}

Maybe ask_edge_pairs(const QuestionDraft& draft) {
  const std::optional<Chart> chart = chart_for(draft, "epc");
  if (!chart) return std::nullopt;
  std::vector<NodePath> pairs = chart->paths();
  std::erase_if(pairs, [](const NodePath& path) { return path.size() != 3; });
  Exercise exercise = chart->exercise(
      "List the edge pairs: the paths of exactly two edges, and so of three nodes.", "edge pair", pairs);
  exercise.hint = "At each node, join every edge that comes in with every edge that goes out.";
  Grid grid{{"Middle node", "Edge pairs"}};
  for (NodeIndex node = 0; node < chart->graph().nodes.size(); ++node) {
    std::vector<NodePath> own = pairs;
    std::erase_if(own, [&](const NodePath& path) { return path[1] != node; });
    if (!own.empty()) grid.body.push_back({chart->text({{node}}), chart->text(own)});
  }
  exercise.solution = {Sentence{exercise.hint}, grid};
  return exercise;
}

Maybe ask_du_pairs(const QuestionDraft& draft) {
  const std::optional<Chart> chart = chart_for(draft, "all-uses");
  if (!chart) return std::nullopt;
  const Unit& unit = chart->unit;
  const auto variable = static_cast<VariableId>(draft.random.below(unit.variables.size()));
  const auto nodes_with = [&](FlowPoint::Kind kind) {
    return chart->nodes([&](const FlowGraph::Node& node) {
      return std::ranges::any_of(node.points, [&](PointId point) {
        return unit.points[point].kind == kind && unit.points[point].variable == variable;
      });
    });
  };
  const std::vector<NodePath> definitions = nodes_with(FlowPoint::Kind::definition);
  const std::vector<NodePath> uses = nodes_with(FlowPoint::Kind::use);
  std::map<NodePath, NodePath> clear;
  for (const logic::Tour& tour : chart->tours) {
    const NodePath& path = tour.paths.front();
    if (unit.points[tour.steps.front().points.front()].variable == variable)
      clear.try_emplace({path.front(), path.back()}, path);
  }
  if (clear.size() < 2 || (!draft.stock && clear.size() == definitions.size() * uses.size()))
    return std::nullopt;

  std::vector<NodePath> pairs;
  Grid grid{{"Definition", "Use", "A path with no other definition"}};
  for (const NodePath& definition : definitions) {
    for (const NodePath& use : uses) {
      const auto found = clear.find({definition.front(), use.front()});
      if (found != clear.end()) pairs.push_back(found->first);
      grid.body.push_back({chart->text({definition}), chart->text({use}),
                           found != clear.end() ? chart->text({found->second}) : "none"});
    }
  }
  Exercise exercise = chart->exercise(
      fmt::format(
          "`{}` is defined at {} and used at {}. Where a node does both, the use comes first. List the "
          "du-pairs: each is a definition's node, and then that of a use which its value can reach.",
          unit.variables[variable].name, chart->text(definitions, ", "), chart->text(uses, ", ")),
      "du-pair", pairs);
  exercise.hint = "Walk on from each definition, and stop at every other one.";
  exercise.solution = {Sentence{"Try each definition with each use."}, grid};
  return exercise;
}

Maybe ask_tours(const QuestionDraft& draft) {
  const std::string criterion = draft.level == 1   ? "ec"
                                : draft.level == 2 ? "epc"
                                                   : draft.form<std::string>({"epc", "ppc"});
  const std::optional<Chart> chart = chart_for(draft, criterion);
  if (!chart) return std::nullopt;
  const GraphAnswer answer = logic::test_paths_for(chart->unit, {}, chart->tours);
  Grid grid{{"Requirement", "Toured by"}};
  for (const GraphAnswer::Entry& entry : answer.requirements) {
    if (!entry.test) return std::nullopt;
    grid.body.push_back({chart->text({entry.path}), chart->text({answer.tests[*entry.test]})});
  }
  Exercise exercise =
      chart->exercise(fmt::format("Give test paths, each from a start to an end, that together tour every {} "
                                  "directly: as a part of them, with no node in between.",
                                  criterion == "ec"    ? "edge"
                                  : criterion == "epc" ? "edge pair (a path of two edges)"
                                                       : "prime path"),
                      "test path", answer.tests);
  exercise.key.scheme = Scheme::tours;
  exercise.key.criterion = criterion;
  exercise.hint =
      "List the requirements. Extend the longest open one to both ends, and tick off all that this path "
      "tours.";
  exercise.solution = {Sentence{exercise.hint + " Other paths are right too."}, grid};
  return exercise;
}

}  // namespace logicov::teaching
