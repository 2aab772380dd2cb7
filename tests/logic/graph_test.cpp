#include <random>
#include <set>

#include "catch.h"
#include "logic/graph/control_flow.h"
#include "logic/graph/data_flow.h"
#include "logic/graph/edge_list.h"
#include "logic/graph/test_paths.h"
#include "model/error.h"

namespace logicov {
namespace {

using PathSet = std::set<NodePath>;

/// Every node can be reached from the first, and can reach the last. Node n has the name and the index n.
struct RandomGraph {
  explicit RandomGraph(unsigned seed) {
    std::mt19937 random(seed);
    const unsigned size = 3 + random() % 5;
    std::string text;
    const auto add = [&](NodeIndex from, NodeIndex to) {
      edges.emplace(from, to);
      text += std::to_string(from) + ' ' + std::to_string(to) + '\n';
    };
    for (NodeIndex node = 1; node < size; ++node) add(node - 1, node);
    for (unsigned count = random() % 7; count > 0; --count) {
      const NodeIndex from = random() % size;
      add(from, random() % size);
    }
    for (NodeIndex node = 0; node < size; ++node) {
      if (random() % 3 == 0) text += "def x " + std::to_string(*defs.insert(node).first) + '\n';
      if (random() % 2 == 0) text += "use x " + std::to_string(*uses.insert(node).first) + '\n';
    }
    unit = logic::read_edge_list({"random", text, {"0"}, {std::to_string(size - 1)}});

    for (NodeIndex node = 0; node < size; ++node) simple.push_back({node});
    for (std::size_t index = 0; index < simple.size(); ++index) {
      for (const auto& [from, to] : edges) {
        NodePath path = simple[index];
        const bool is_closed = path.size() > 1 && path.front() == path.back();
        if (from != path.back() || is_closed || std::count(path.begin() + 1, path.end(), to) != 0) continue;
        path.push_back(to);
        simple.push_back(path);
      }
    }
  }

  [[nodiscard]] std::vector<logic::Tour> tours(logic::GraphCriterion criterion,
                                               logic::Touring touring = logic::Touring::direct) const {
    return criterion(unit, {}, {.touring = touring, .is_whole = true});
  }

  std::set<std::pair<NodeIndex, NodeIndex>> edges;
  std::set<NodeIndex> defs;
  std::set<NodeIndex> uses;
  std::vector<NodePath> simple;
  Unit unit;
};

bool has_subpath(const NodePath& whole, const NodePath& part) {
  return !std::ranges::search(whole, part).empty();
}

PathSet paths_in(const std::vector<logic::Tour>& tours) {
  PathSet paths;
  for (const logic::Tour& tour : tours) CHECK(paths.insert(tour.paths.at(0)).second);
  return paths;
}

TEST_CASE("prime paths and du-paths are those that brute force finds") {
  const RandomGraph graph(GENERATE(range(0U, 300U)));
  PathSet prime;
  PathSet du;
  for (const NodePath& path : graph.simple) {
    if (std::ranges::none_of(
            graph.simple, [&](const NodePath& other) { return other != path && has_subpath(other, path); }))
      prime.insert(path);
    const auto defines = [&](NodeIndex node) { return graph.defs.contains(node); };
    if (path.size() > 1 && defines(path.front()) && graph.uses.contains(path.back()) &&
        std::none_of(path.begin() + 1, path.end() - 1, defines))
      du.insert(path);
  }
  CHECK(paths_in(graph.tours(logic::each_prime_path)) == prime);
  CHECK(paths_in(graph.tours(logic::each_du_path)) == du);
}

TEST_CASE("test paths tour every requirement, and each is needed") {
  const RandomGraph graph(GENERATE(range(0U, 100U)));
  for (const logic::GraphCriterion criterion : {logic::each_node, logic::each_edge, logic::each_edge_pair,
                                                logic::each_prime_path, logic::each_du_path}) {
    const std::vector<logic::Tour> tours = graph.tours(criterion);
    const GraphAnswer answer = logic::test_paths_for(graph.unit, {}, tours);
    std::set<std::size_t> needed;
    for (const GraphAnswer::Entry& entry : answer.requirements) {
      REQUIRE(entry.test);
      CHECK(has_subpath(answer.tests[*entry.test], entry.path));
      if (std::ranges::count_if(answer.tests,
                                [&](const NodePath& test) { return has_subpath(test, entry.path); }) == 1)
        needed.insert(*entry.test);
    }
    CHECK(needed.size() == answer.tests.size());
    for (const NodePath& test : answer.tests)
      CHECK(logic::is_test_path(graph.unit.functions[{}].graph, test));
  }
}

TEST_CASE("a sidetrip keeps every edge, and a detour every node") {
  const Unit unit = logic::read_edge_list({"graph", "0 1 2 3\n1 4 1\n4 2"});
  const FlowGraph& graph = unit.functions[{}].graph;
  const auto tours = [&](logic::Touring touring, const NodePath& test) {
    return !logic::tours_met(unit, {}, {{.steps = logic::steps_along(graph, {0, 1, 2, 3}, touring)}},
                             {test})[0]
                .empty();
  };
  CHECK(tours(logic::Touring::direct, {0, 1, 2, 3}));
  CHECK_FALSE(tours(logic::Touring::direct, {0, 1, 4, 1, 2, 3}));
  CHECK(tours(logic::Touring::sidetrips, {0, 1, 4, 1, 2, 3}));
  CHECK_FALSE(tours(logic::Touring::sidetrips, {0, 1, 4, 2, 3}));
  CHECK(tours(logic::Touring::detours, {0, 1, 4, 2, 3}));
}

TEST_CASE("edge lists read the same however they are typed") {
  const std::string text = GENERATE(
      "1 2\n2 3\n1 3",
      "\xEF\xBB\xBF"
      "1,2\r\n\r\n2,3\r\n1,3\r\n",
      "from;to\n1;2\n2;3\n1;3\n;\n", "1 -> 2 -> 3  # a chain\n 1->3\n", "(1, 2)\n(2, 3)\n(1, 3)\n(1, 2)",
      "1\t2\r2\t3\r1\t3", "(1,2), (2,3), (1,3)", "{(1, 2), (2, 3),\n(1, 3)}", "1-2-3, 1-3", "1,2 2,3 1,3",
      "Control flow of f\nFrom,To\n1,2\n2,3\n1,3", "Figure 2\n1 2 3\n1 3", "Start,End\n1,2\n2,3\n1,3",
      "entry 2\n2 3\nentry 3", "1 2 // first\n2 3\n1 3");
  CHECK(paths_in(logic::each_prime_path(logic::read_edge_list({"graph", text}), {}, {})) ==
        PathSet{{0, 1, 2}, {0, 2}});
}

TEST_CASE("a use on an edge is met only along that edge") {
  const std::string uses =
      GENERATE("def i 1 3\nuse i 3 (2,3), (2, 4)", "def i 1 3\nuse i 2->3 2 -> 4 3",
               "def(1) = def(3) = {i}\nuse(2,3) = { i }, use(2, 4) = {i}\nUSE (3): i\ndef(4) = {}");
  const Unit unit = logic::read_edge_list({"g", "1 2 3 2 4\n" + uses});
  const std::vector<logic::Tour> tours = logic::each_du_path(unit, {}, {.is_whole = true});
  PathSet paths;
  for (const logic::Tour& tour : tours) paths.insert(tour.paths.front());
  CHECK(paths == PathSet{{0, 1, 2}, {0, 1, 3}, {2, 1, 2}, {2, 1, 3}});
  CHECK(tours.size() == 6);
  const std::vector<logic::Tour> pairs = logic::each_pair(unit, {}, {.is_whole = true});
  const std::vector<std::size_t> met = logic::tours_met(unit, {}, pairs, {{0, 1, 3}}).front();
  REQUIRE(met.size() == 1);
  CHECK(pairs[met.front()].goal == "`i` from node 1 is used in edge (2,4)");
  CHECK_THROWS_WITH(logic::read_edge_list({"g", "1 2 3\nuse x [1,2]"}), ContainsSubstring("nodes or edges"));
  CHECK_THROWS_WITH(logic::read_edge_list({"g", "1 2 3\ndef x 1\nuses X 2"}),
                    ContainsSubstring("did you mean `x`"));
  CHECK_THROWS_WITH(logic::read_edge_list({"g", "1 2 3\nuse x (1,3)"}),
                    ContainsSubstring("g:2: there is no edge from 1 to 3"));
}

TEST_CASE("bad edge lists and too many paths are refused with their cause") {
  CHECK_THROWS_WITH(logic::read_edge_list({"g", "1 2\n3\n"}),
                    ContainsSubstring("g:2: an edge needs two nodes"));
  CHECK_THROWS_WITH(logic::read_edge_list({"g", "1 2\nuse x 9\n"}),
                    ContainsSubstring("g:2: no edge has the node `9`"));
  CHECK_THROWS_WITH(logic::read_edge_list({"g", "1 2\n2 1\n"}), ContainsSubstring("--final"));
  CHECK_THROWS_WITH(logic::read_edge_list({"g", "a -> b [label=x]\n"}),
                    ContainsSubstring("g:1: it is not clear"));
  CHECK_THROWS_WITH(logic::read_edge_list({"g", "1: 2, 3\n"}), ContainsSubstring("g:1: it is not clear"));
  CHECK_THROWS_WITH(logic::read_edge_list({"g", "my loop\na b\n"}),
                    ContainsSubstring("g:1: this may be a title"));
  CHECK_THROWS_WITH(logic::each_complete_path(logic::read_edge_list({"g", "1 2\n2 1\n2 3"}), {}, {}),
                    ContainsSubstring("--loop-bound"));
  CHECK(logic::each_complete_path(logic::read_edge_list({"g", "1 2\n2 1\n2 3"}), {}, {.loop_bound = 2})
            .size() == 3);

  std::string diamonds;
  for (int node = 0; node < 80; node += 2)
    diamonds += std::to_string(node) + ' ' + std::to_string(node + 1) + ' ' + std::to_string(node + 2) +
                '\n' + std::to_string(node) + ' ' + std::to_string(node + 2) + '\n';
  CHECK_THROWS_WITH(logic::each_prime_path(logic::read_edge_list({"g", diamonds}), {}, {}),
                    ContainsSubstring("limit"));
}

}  // namespace
}  // namespace logicov
