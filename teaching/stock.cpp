#include "teaching/stock.h"

#include <fmt/format.h>

#include <boost/algorithm/string.hpp>

#include "logic/graph/edge_list.h"
#include "model/error.h"
#include "teaching/page.h"

namespace logicov::teaching {
namespace {

/// Why a predicate would make poor questions, if it would.
std::string flaw_of(const Formula& formula, const std::vector<Clause>& clauses) {
  if (clauses.size() < 2 || clauses.size() > kMaxRuleClauses)
    return fmt::format("it has not from 2 to {} clauses", kMaxRuleClauses);
  const RowJudge judge(rule_of("", formula, clauses).expression, false);
  return judge.findings("racc", {}).size() == clauses.size() ? "" : "one of its clauses never matters";
}

/// The file without the functions that `wanted` does not need, and without the comments above those.
std::string excerpt_for(const Unit& unit, const Function& wanted, const std::string& text) {
  std::vector<std::string> lines = lines_in(text);
  const auto last_line = [&](const Function& function) {
    return unit.points[function.graph.nodes.back().point].location.line;
  };
  const auto is_not_word = [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '_'; };
  std::set<std::string> named{wanted.name};
  for (std::size_t before = 0; std::exchange(before, named.size()) != named.size();) {
    for (const Function& function : unit.functions) {
      if (function.graph.nodes.empty() || !named.contains(function.name)) continue;
      for (std::uint32_t line = function.location.line; line <= last_line(function); ++line) {
        std::vector<std::string> words;
        boost::split(words, lines.at(line - 1), is_not_word);
        named.insert(words.begin(), words.end());
      }
    }
  }
  std::vector<bool> is_cut(lines.size());
  for (const Function& function : unit.functions) {
    if (function.graph.nodes.empty() || named.contains(function.name)) continue;
    std::uint32_t first = function.location.line;
    const auto belongs = [](const std::string& line) {
      return !line.empty() && !line.starts_with('#') && !line.ends_with(';') && !line.ends_with('}');
    };
    while (first > 1 && belongs(boost::trim_copy(lines[first - 2]))) --first;
    std::fill(is_cut.begin() + first - 1, is_cut.begin() + last_line(function), true);
  }
  std::string excerpt;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const std::string line = boost::trim_right_copy(lines[index]);
    if (!is_cut[index] && (!line.empty() || !(excerpt.empty() || excerpt.ends_with("\n\n"))))
      excerpt += line + '\n';
  }
  return boost::trim_right_copy(excerpt) + '\n';
}

/// Why the results of calls would not be plain to see from the excerpt, if they would not.
std::string flaw_of(const Engines& engines, const Excerpt& excerpt) {
  if (lines_in(excerpt.source).size() > kMaxExcerptLines)
    return fmt::format("with what it needs, it has more than {} lines", kMaxExcerptLines);
  try {
    const Subject subject(engines, excerpt, {"function"});
    if (!std::ranges::all_of(subject.unit().globals, &Global::is_const)) return "it uses a global variable";
    const auto is_known = [](const Function& function) { return function.is_defined || function.is_library; };
    return std::ranges::all_of(subject.unit().functions, is_known)
               ? ""
               : "it calls a function that the file does not define";
  } catch (const InputError&) {
    return "it does not compile without the other functions";
  }
}

}  // namespace

void Stock::add_predicates(const std::string& name, const std::string& text) {
  for (std::size_t number = 0; const std::string& line : lines_in(text)) {
    ++number;
    const std::string typed = boost::trim_copy(line.substr(0, line.find('#')));
    if (typed.empty()) continue;
    try {
      const logic::Question question = logic::pose({logic::parse_expression(typed)}, {});
      if (const std::string flaw = flaw_of(question.predicate.formula, question.clauses); !flaw.empty()) {
        notes.push_back(fmt::format("{}:{}: left out, since {}", name, number, flaw));
        continue;
      }
      rules.push_back(rule_of("Take the predicate", question.predicate.formula, question.clauses));
      if (!question.groups.empty()) rules.back().typed = question.predicate.text;
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}:{}: {}", name, number, error.what()));
    }
  }
}

void Stock::add_graph(const std::string& name, const std::string& text) {
  if (logic::read_edge_list({name, text}).functions[FunctionId{}].graph.nodes.size() > kMaxDrawnNodes)
    throw InputError(fmt::format("{}: a graph on a sheet has at most {} nodes", name, kMaxDrawnNodes));
  graphs.push_back(text);
}

void Stock::add_source(const Engines& engines, const std::string& name, const std::string& text) {
  std::shared_ptr<Specimen> specimen;
  try {
    specimen = engines.compile(text, {"pc", "block"});
  } catch (const InputError& error) {
    throw InputError(boost::replace_all_copy(std::string(error.what()), kSpecimenName, name) +
                     "\nCode for exercises is one C file, which includes only system headers.");
  }
  const Unit& unit = specimen->unit();
  for (const Predicate& predicate : unit.predicates) {
    if (predicate.reading == Reading::textbook && flaw_of(predicate.formula, predicate.clauses).empty())
      rules.push_back(rule_of(fmt::format("`{}` has the predicate", unit.functions[predicate.function].name),
                              predicate.formula, predicate.clauses));
  }
  for (const Function& function : unit.functions) {
    if (function.graph.nodes.empty()) continue;
    std::string edges;
    for (const FlowGraph::Edge& edge : function.graph.edges)
      edges += fmt::format("{} {}\n", edge.from + 1, edge.to + 1);
    if (function.graph.nodes.size() <= kMaxDrawnNodes && !edges.empty())
      graphs.push_back(edges + "initial 1\n");

    const Excerpt excerpt{excerpt_for(unit, function, text), function.name};
    const std::string flaw =
        is_askable(unit, function) ? flaw_of(engines, excerpt) : "it does not take and return integers alone";
    if (flaw.empty()) {
      programs.push_back(excerpt);
    } else {
      notes.push_back(fmt::format("{}:{}: no question calls `{}`, since {}", name, function.location.line,
                                  function.name, flaw));
    }
  }
}

}  // namespace logicov::teaching
