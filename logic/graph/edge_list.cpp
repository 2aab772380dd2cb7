#include "logic/graph/edge_list.h"

#include <fmt/format.h>

#include <boost/algorithm/string.hpp>
#include <set>

#include <regex>
#include "logic/graph/typed_line.h"
#include "model/error.h"

namespace logicov::logic {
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
      texts_.push_back(line.substr(0, std::min(line.find('#'), line.find("//"))));
      lines_.emplace_back(texts_.back());
    }
    for (const TypedLine& line : lines_) {
      ++line_;
      read_line(line);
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

  /// A definition or a use, at a node or on an edge.
  struct Access {
    std::uint32_t line = 0;
    bool defines = false;
    std::string variable;
    Names place;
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

  /// In small letters. `defs x 1` is `def x 1`, while `uses 2` is an edge.
  static std::string first_word(const TypedLine& line) {
    const std::string first = line.names().empty() ? "" : boost::to_lower_copy(line.names().front());
    return line.names().size() > 2 && (first == "defs" || first == "uses") ? first.substr(0, 3) : first;
  }

  static bool is_declaration(const TypedLine& line) {
    const std::string first = first_word(line);
    return first == "def" || first == "use" || first == "initial" || first == "final";
  }

  static bool has_digit(const std::string& name) {
    return name.find_first_of("0123456789") != std::string::npos;
  }

  static bool is_among(const std::string& word, std::initializer_list<std::string_view> words) {
    return std::ranges::count(words, boost::to_lower_copy(word)) != 0;
  }

  /// Whether the current line, which comes before all edges, is a title or a row of column names.
  [[nodiscard]] bool is_heading(const TypedLine& line) const {
    const Names& words = line.names();
    std::set<std::string> later;
    bool are_numbered = true;
    bool has_edges = false;
    for (const TypedLine& other : lines_ | std::views::drop(line_)) {
      if (is_header(other.names())) continue;
      later.insert(other.names().begin(), other.names().end());
      if (is_declaration(other) || other.names().empty()) continue;
      has_edges = true;
      are_numbered = std::ranges::all_of(other.names(), has_digit);
    }
    for (const Names& given : {list_.initial, list_.final}) {
      const TypedLine option(boost::join(given, " "));
      later.insert(option.names().begin(), option.names().end());
    }
    const auto is_new_word = [&](const std::string& word) {
      return !has_digit(word) && !later.contains(word);
    };
    const auto new_words = std::ranges::count_if(words, is_new_word);
    if (!has_edges || new_words == 0 || line.has_arrow()) return false;
    if (words.size() > 2 && has_digit(words[0]) && has_digit(words[1]))
      refuse(line_, "this starts as an edge and goes on as a title; start a comment with `#`");
    if (is_header(words) && new_words == 2) return true;
    if (is_new_word(words.front()) &&
        is_among(words.front(), {"graph", "digraph", "cfg", "edges", "figure", "fig.", "exercise", "example",
                                 "question", "problem"}))
      return true;
    if (are_numbered && (new_words > 1 || words.size() == 1)) return true;
    if (new_words == std::ssize(words) || new_words > 2)
      refuse(line_,
             "this may be a title or edges that lead nowhere; start a title with `#`, and write edges with "
             "`->`");
    return false;
  }

  static bool is_header(const Names& words) {
    return words.size() == 2 && is_among(words[0], {"from", "source", "src"}) &&
           is_among(words[1], {"to", "target", "dst", "dest", "destination"});
  }

  void add_edges(const TypedLine& line) {
    if (line.names().size() == 1)
      refuse(line_, fmt::format("an edge needs two nodes, and there is only `{}`", line.names().front()));
    const auto chains = line.chains();
    if (!chains)
      refuse(line_,
             "it is not clear which of these nodes are joined; write edges as in `(1,2), (1,3)` or `1 -> 2 "
             "-> 3`");
    for (const Names& chain : *chains) {
      for (std::size_t index = 1; index < chain.size(); ++index) {
        const std::pair edge{add_node(chain[index - 1]), add_node(chain[index])};
        if (edges_.insert(edge).second) graph_.edges.push_back({edge.first, edge.second});
      }
    }
  }

  void read_line(const TypedLine& line) {
    const Names& words = line.names();
    if (words.empty()) return;
    const std::string first = first_word(line);
    if (first == "def" || first == "use") {
      return read_accesses(line, first);
    }
    if (!is_declaration(line)) {
      if (!graph_.edges.empty() || !is_heading(line)) add_edges(line);
      return;
    }
    declarations_[first].push_back({line_, {words.begin() + 1, words.end()}});
  }

  /// Takes `def x 1 4` and `use x 2 (3,4) 4->5`, and the textbook's `def(1) = def(4) = {x}` and `use(3,4) =
  /// {x, y}`.
  void read_accesses(const TypedLine& line, const std::string& word) {
    constexpr std::size_t kMaxLength = 5000;
    const std::string& text = texts_[line_ - 1];
    if (text.size() > kMaxLength)
      refuse(line_, fmt::format("the line has more than {} characters, which is the limit", kMaxLength));
    if (std::regex_search(text, std::regex(R"(^[^(]*(def|use)\s*\([^()]*\)\s*[=:])", std::regex::icase)) &&
        TypedLine(text.substr(0, text.find('('))).names().size() == 1)
      return read_sets(text);
    const Names& words = line.names();
    if (words.size() < 3)
      refuse(line_, fmt::format("`{0}` needs a variable and its nodes, as in `{0} x 1 4`", word));
    if (word == "use" && std::regex_search(text, std::regex(R"(\[\s*\w+\s*,\s*\w+\s*\]|\((\s*\w+\s*,){2})")))
      refuse(line_, fmt::format("these may be nodes or edges; write `use {0} 2 3` for two nodes, and `use "
                                "{0} (2,3)` for an edge",
                                words[1]));
    for (std::size_t index = 2; index < words.size(); ++index) {
      Names place{words[index]};
      if (word == "use" && line.starts_pair(index)) place.push_back(words[++index]);
      accesses_.push_back({line_, word == "def", words[1], place});
    }
  }

  void read_sets(const std::string& text) {
    const std::regex head(R"(\b(def|use)\s*\(([^()]*)\))", std::regex::icase);
    std::vector<Access> waiting;
    for (std::sregex_iterator match(text.begin(), text.end(), head), end; match != end;) {
      waiting.push_back({line_, boost::iequals(match->str(1), "def"), "", TypedLine(match->str(2)).names()});
      const std::size_t count = waiting.back().place.size();
      if (count == 0 || count > (waiting.back().defines ? 1 : 2))
        refuse(line_,
               "a definition is at one node, and a use at one node or on one edge, as in `use(2,3) = {x}`");
      const std::string rest = match->suffix();
      const TypedLine variables(++match == end ? rest : match->prefix().str());
      for (const std::string& variable : variables.names()) {
        for (Access access : waiting) {
          access.variable = variable;
          if (variable != "∅") accesses_.push_back(std::move(access));
        }
      }
      if (!variables.names().empty() || rest.find('{') < rest.find('(')) waiting.clear();
    }
  }

  /// An option overrides the file.
  void mark(const Names& given, const std::string& kind, bool FlowGraph::Node::* flag) {
    std::vector<Declaration> declarations = declarations_[kind];
    if (!given.empty()) declarations = {{0, TypedLine(boost::join(given, " ")).names()}};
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
    // By node: the end of the edge if it is on one, whether it defines, and the variable.
    std::vector<std::set<std::tuple<std::optional<NodeIndex>, bool, VariableId>>> accesses(
        graph_.nodes.size());
    for (const bool defines : {true, false}) {
      for (const Access& access : accesses_) {
        if (access.defines != defines) continue;
        const auto [variable, is_new] = variables.try_emplace(access.variable);
        const auto is_alike = [&](const auto& other) {
          return other.first != access.variable && boost::iequals(other.first, access.variable);
        };
        if (const auto alike =
                is_new && !defines ? std::ranges::find_if(variables, is_alike) : variables.end();
            alike != variables.end())
          refuse(access.line,
                 fmt::format("`{}` has no definition; did you mean `{}`?", access.variable, alike->first));
        if (is_new) variable->second = unit_.variables.add({access.variable});
        const NodeIndex node = node_named(access.place.front(), access.line);
        std::optional<NodeIndex> to;
        if (access.place.size() == 2) to = node_named(access.place.back(), access.line);
        if (to && !edges_.contains({node, *to}))
          refuse(access.line, fmt::format("there is no edge from {0} to {1}; for a use in each of the two "
                                          "nodes, write `use {2} {0} {1}`",
                                          access.place.front(), access.place.back(), access.variable));
        accesses[node].emplace(to, defines, variable->second);
      }
    }
    for (NodeIndex index = 0; index < graph_.nodes.size(); ++index) {
      FlowGraph::Node& node = graph_.nodes[index];
      node.point = unit_.points.add({.node = index, .text = node.name});
      for (const auto& [to, defines, variable] : accesses[index]) {
        node.points.push_back(
            unit_.points.add({.kind = defines ? FlowPoint::Kind::definition : FlowPoint::Kind::use,
                              .node = index,
                              .text = node.name,
                              .variable = variable,
                              .edge_to = to}));
      }
    }
  }

  const EdgeList& list_;
  Unit unit_;
  FlowGraph graph_;
  Names texts_;  ///< Of the lines, without their comments.
  std::vector<TypedLine> lines_;
  std::vector<Access> accesses_;
  std::uint32_t line_ = 0;
  std::map<std::string, NodeIndex> nodes_;
  std::set<std::pair<NodeIndex, NodeIndex>> edges_;
  std::map<std::string, std::vector<Declaration>> declarations_;
};

}  // namespace

Unit read_edge_list(const EdgeList& list) {
  return ListReader(list).read();
}

}  // namespace logicov::logic
