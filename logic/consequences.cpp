#include "logic/consequences.h"

#include <algorithm>
#include <boost/algorithm/string/finder.hpp>
#include <boost/algorithm/string/iter_find.hpp>

namespace logicov::logic {
namespace {

/// The text of a point may be cut short.
bool stands_for(const FlowPoint& point, const std::string& text) {
  constexpr std::string_view kCut = " ...";
  return point.text.ends_with(kCut) ? text.starts_with(point.text.substr(0, point.text.size() - kCut.size()))
                                    : text == point.text;
}

}  // namespace

Consequences::Consequences(const Report& report) : unit_(report.unit) {
  for (const Predicate& predicate : unit_.predicates)
    predicates_.emplace(predicate.location.line, &predicate);
  for (std::size_t index = 0; index < report.requirements.size(); ++index) {
    const Requirement& requirement = report.requirements[index];
    if (report.verdicts[index].status != Status::infeasible) continue;
    const Probe& probe = unit_.probes[requirement.probe];
    if (requirement.criterion == "outcome" || requirement.criterion == "pc") {
      values_.emplace(requirement.probe, requirement.label.ends_with(kTrue));
    } else if (requirement.criterion == "branch" || requirement.criterion == "block") {
      paths_.emplace(unit_.functions[requirement.function].name, unit_.watches[probe.watch].path);
    } else if (report.verdicts[index].reason.kind == ReasonKind::never_reached ||
               probe.kind == ProbeKind::case_label) {
      unreached_.insert(requirement.probe);
    }
  }
}

bool Consequences::can_be(const Predicate& predicate, const Formula& part, bool value) const {
  const auto operand = [&](std::size_t index, bool wanted) {
    return can_be(predicate, part.operands[index], wanted);
  };
  switch (part.connective) {
    case Connective::constant: return part.value == value;
    case Connective::clause: return !values_.contains({predicate.clauses[part.clause].probe, value});
    case Connective::negation: return operand(0, !value);
    case Connective::conjunction:
      return value ? operand(0, true) && operand(1, true) : operand(0, false) || operand(1, false);
    case Connective::disjunction:
      return value ? operand(0, true) || operand(1, true) : operand(0, false) && operand(1, false);
    case Connective::exclusive_or:
    case Connective::equivalence: break;
  }
  return true;
}

bool Consequences::rule_out(const Predicate& predicate, bool result) const {
  return unreached_.contains(predicate.probe) || values_.contains({predicate.probe, result}) ||
         !can_be(predicate, predicate.formula, result);
}

bool Consequences::rule_out_row(const Predicate& predicate, const Row& row) const {
  for (std::size_t clause = 0; clause < row.size(); ++clause) {
    if ((row[clause] == kTrue || row[clause] == kFalse) &&
        values_.contains({predicate.clauses[clause].probe, row[clause] == kTrue}))
      return true;
  }
  return unreached_.contains(predicate.probe);
}

bool Consequences::rule_out_branch(const std::string& function, const FlowPoint& test, bool result) const {
  // Macros can put several predicates with one text on one line. Then all must agree.
  std::map<Reading, bool> is_ruled_out;
  const auto [first, last] = predicates_.equal_range(test.location.line);
  for (const auto& [line, predicate] : std::ranges::subrange(first, last)) {
    if (unit_.functions[predicate->function].name == function && stands_for(test, predicate->text))
      is_ruled_out.try_emplace(predicate->reading, true).first->second &= rule_out(*predicate, result);
  }
  return std::ranges::any_of(std::views::values(is_ruled_out), std::identity());
}

bool Consequences::rule_out_case(const std::string& function, const FlowPoint& selection,
                                 const std::string& label) const {
  bool is_found = false;
  for (const Switch& statement : unit_.switches) {
    if (unit_.functions[statement.function].name != function || statement.line != selection.location.line ||
        !stands_for(selection, statement.text))
      continue;
    std::vector<ProbeId> probes{statement.otherwise};
    for (const Switch::Case& option : statement.cases) probes.push_back(option.probe);
    std::erase_if(probes, [&](ProbeId probe) { return unit_.probes[probe].text != label; });
    if (probes.empty() ||
        !std::ranges::all_of(probes, [&](ProbeId probe) { return unreached_.contains(probe); }))
      return false;
    is_found = true;
  }
  return is_found;
}

std::vector<bool> Consequences::dead_nodes(const Function& function,
                                           const Table<PointId, FlowPoint>& points) const {
  const FlowGraph& graph = function.graph;
  std::vector<bool> is_dead(graph.nodes.size(), !graph.has_hidden_edges);
  const auto is_ruled_out = [&](const FlowGraph::Edge& edge) {
    if (paths_.contains({function.name, {edge.from, edge.to}}) || paths_.contains({function.name, {edge.to}}))
      return true;
    if (edge.label.empty()) return false;
    const FlowPoint& test = points[graph.nodes[edge.from].point];
    if (edge.label == "true" || edge.label == "false")
      return rule_out_branch(function.name, test, edge.label == "true");
    std::vector<std::string> labels;
    boost::iter_split(labels, edge.label, boost::first_finder(", "));
    return std::ranges::all_of(
        labels, [&](const std::string& label) { return rule_out_case(function.name, test, label); });
  };
  std::vector<NodePath> successors(graph.nodes.size());
  for (const FlowGraph::Edge& edge : graph.edges) {
    if (!is_ruled_out(edge)) successors[edge.from].push_back(edge.to);
  }
  NodePath reached;
  for (NodeIndex node = 0; node < graph.nodes.size(); ++node) {
    if (graph.nodes[node].is_initial) reached.push_back(node);
  }
  while (!reached.empty()) {
    const NodeIndex node = reached.back();
    reached.pop_back();
    if (!is_dead[node]) continue;
    is_dead[node] = false;
    reached.insert(reached.end(), successors[node].begin(), successors[node].end());
  }
  return is_dead;
}

std::set<PointId> Consequences::dead_statements(const Unit& flow, FunctionId function) const {
  const FlowGraph& graph = flow.functions[function].graph;
  const std::vector<bool> is_dead = dead_nodes(flow.functions[function], flow.points);
  std::set<PointId> dead;
  for (const PointId id : flow.points_of(function)) {
    const FlowPoint& point = flow.points[id];
    if (point.kind != FlowPoint::Kind::statement) continue;
    // An `if`, a loop or a `switch` is in no node, and leads to the next one.
    const bool is_simple = std::ranges::count(graph.nodes[point.node].points, id) != 0;
    const NodeIndex node = is_simple ? point.node : point.node + 1;
    if (!is_dead[node]) continue;
    const auto loop = std::ranges::find(graph.loops, id, &FlowGraph::Loop::start);
    const auto enters = [&](const FlowGraph::Edge& edge) { return edge.to == node && edge.from < node; };
    // `while (0)` runs, though its first node does not.
    if (loop == graph.loops.end() || loop->may_skip || std::ranges::any_of(graph.edges, enters))
      dead.insert(id);
  }
  return dead;
}

}  // namespace logicov::logic
