#include "logic/graph/edge_list.h"

#include <fmt/format.h>

#include <boost/algorithm/string.hpp>
#include <set>

#include "model/error.h"

namespace logicov {
namespace {

using Names = std::vector<std::string>;

class ListReader {
 public:
  explicit ListReader(const EdgeList& list) : list_(list) {}

  Unit read() {
    if (list_.text.find('\0') != std::string::npos)
      throw InputError(fmt::format("{}: is not UTF-8 text", list_.name));
    Names lines;
    boost::split(lines, boost::replace_all_copy(list_.text, "\r\n", "\n"), boost::is_any_of("\r\n"));
    for (const std::string& line : lines) {
      ++line_;
      read_line(node_names_in(line.substr(0, line.find('#'))));
    }
    if (graph_.edges.empty())
      throw InputError(fmt::format("{}: has no edge; write one on each line, as in `1 2`", list_.name));
    mark(list_.initial, "initial", &FlowGraph::Node::is_initial);
    mark(list_.final, "final", &FlowGraph::Node::is_final);
    add_points();
    unit_.file = list_.name;
    unit_.functions.add({.name = "graph", .graph = graph_});
    return std::move(unit_);
  }

 private:
  struct Declaration {
    std::uint32_t line = 0;
    Names words;
  };

  [[noreturn]] void refuse(std::uint32_t line, const std::string& cause) const {
    throw InputError(fmt::format("{}{}: {}", list_.name, line != 0 ? fmt::format(":{}", line) : "", cause));
  }

  NodeIndex add_node(const std::string& name) {
    const auto [entry, is_new] = nodes_.try_emplace(name, nodes_.size());
    if (nodes_.size() > kMaxNodes)
      refuse(line_, fmt::format("the graph has more than {} nodes, which is the limit", kMaxNodes));
    if (is_new) graph_.nodes.push_back({.name = name});
    return entry->second;
  }

  [[nodiscard]] NodeIndex node_named(const std::string& name, std::uint32_t line) const {
    if (!nodes_.contains(name)) refuse(line, fmt::format("no edge has the node `{}`", name));
    return nodes_.at(name);
  }

  void read_line(const Names& words) {
    if (words.empty()) return;
    const std::string first = boost::to_lower_copy(words.front());
    const bool is_title = graph_.edges.empty() && (first == "from" || first == "source") &&
                          words.size() == 2 &&
                          (boost::iequals(words[1], "to") || boost::iequals(words[1], "target"));
    if (first == "def" || first == "use") {
      if (words.size() < 3)
        refuse(line_, fmt::format("`{0}` needs a variable and its nodes, as in `{0} x 1 4`", first));
    } else if (first != "initial" && first != "final") {
      if (words.size() == 1)
        refuse(line_, fmt::format("an edge needs two nodes, and there is only `{}`", words.front()));
      for (std::size_t index = 1; !is_title && index < words.size(); ++index) {
        const std::pair edge{add_node(words[index - 1]), add_node(words[index])};
        if (edges_.insert(edge).second) graph_.edges.push_back({edge.first, edge.second});
      }
      return;
    }
    declarations_[first].push_back({line_, {words.begin() + 1, words.end()}});
  }

  /// An option overrides the file.
  void mark(const Names& given, const std::string& kind, bool FlowGraph::Node::* flag) {
    std::vector<Declaration> declarations = declarations_[kind];
    if (!given.empty()) declarations = {{0, node_names_in(boost::join(given, " "))}};
    for (const auto& [line, names] : declarations) {
      for (const std::string& name : names) graph_.nodes[node_named(name, line)].*flag = true;
    }
    for (NodeIndex node = 0; declarations.empty() && node < graph_.nodes.size(); ++node) {
      graph_.nodes[node].*flag =
          kind == "initial" ? node == 0 : std::ranges::count(graph_.edges, node, &FlowGraph::Edge::from) == 0;
    }
    if (std::ranges::none_of(graph_.nodes, flag))
      refuse(0, fmt::format("no node is {0}; name one with --{0}", kind));
  }

  void add_points() {
    std::map<std::string, VariableId> variables;
    std::vector<std::set<std::pair<bool, VariableId>>> accesses(graph_.nodes.size());
    for (const bool defines : {true, false}) {
      for (const auto& [line, words] : declarations_[defines ? "def" : "use"]) {
        const auto [variable, is_new] = variables.try_emplace(words.front());
        if (is_new) variable->second = unit_.variables.add({words.front()});
        for (const std::string& name : words | std::views::drop(1))
          accesses[node_named(name, line)].emplace(defines, variable->second);
      }
    }
    for (NodeIndex index = 0; index < graph_.nodes.size(); ++index) {
      FlowGraph::Node& node = graph_.nodes[index];
      node.point = unit_.points.add({.node = index, .text = node.name});
      for (const auto& [defines, variable] : accesses[index]) {
        node.points.push_back(
            unit_.points.add({.kind = defines ? FlowPoint::Kind::definition : FlowPoint::Kind::use,
                              .node = index,
                              .text = node.name,
                              .variable = variable}));
      }
    }
  }

  const EdgeList& list_;
  Unit unit_;
  FlowGraph graph_;
  std::uint32_t line_ = 0;
  std::map<std::string, NodeIndex> nodes_;
  std::set<std::pair<NodeIndex, NodeIndex>> edges_;
  std::map<std::string, std::vector<Declaration>> declarations_;
};

}  // namespace

Unit read_edge_list(const EdgeList& list) {
  return ListReader(list).read();
}

std::vector<std::string> node_names_in(std::string_view text) {
  std::string plain(text);
  // A byte order mark, a no-break space and an arrow.
  for (const char* mark : {"\xEF\xBB\xBF", "\xC2\xA0", "\xE2\x86\x92"}) boost::replace_all(plain, mark, " ");
  Names words;
  boost::split(words, plain, boost::is_any_of(" \t\r\n,;:|=->()[]{}\"'"));
  std::erase(words, "");
  return words;
}

}  // namespace logicov
