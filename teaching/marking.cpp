#include "teaching/marking.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string.hpp>
#include <cmath>

#include "logic/graph/edge_list.h"
#include "logic/graph/test_paths.h"
#include "logic/rows.h"
#include "model/error.h"
#include "teaching/reading.h"
#include "teaching/rule.h"

namespace logicov::teaching {
namespace {

double share_of(std::size_t part, std::size_t whole) {
  return static_cast<double>(part) / static_cast<double>(std::max<std::size_t>(whole, 1));
}

/// Each remark is one of `total` things that is not so.
Mark less_gaps(std::vector<std::string> gaps, std::size_t total) {
  return {1 - share_of(gaps.size(), total), std::move(gaps)};
}

void hold_to_limit(Mark& mark, std::size_t tests, std::size_t limit) {
  if (limit == 0 || tests <= limit) return;
  mark.share *= share_of(limit, tests);
  mark.remarks.push_back(fmt::format("{} tests are more than the {} allowed", tests, limit));
}

/// A wrong member cancels a right one, so that listing everything earns little.
Mark mark_members(const std::set<std::string>& given, const std::set<std::string>& right,
                  const std::string& noun) {
  Mark mark;
  for (const std::string& member : given) {
    if (!right.contains(member)) mark.remarks.push_back(fmt::format("{} is no {}", member, noun));
  }
  for (const std::string& member : right) {
    if (!given.contains(member)) mark.remarks.push_back(fmt::format("{} is missing", member));
  }
  mark.share = std::max(0.0, 1 - share_of(mark.remarks.size(), right.size()));
  return mark;
}

Mark mark_letters(const AnswerKey& key, const std::string& answer) {
  const std::string letters = read_letters(answer);
  if (letters.size() != key.answer.size())
    throw Unreadable(fmt::format("it needs {} letters, and has {}", key.answer.size(), letters.size()));
  std::vector<std::string> gaps;
  for (std::size_t index = 0; index < letters.size(); ++index) {
    if (letters[index] != key.answer[index])
      gaps.push_back(fmt::format("row {} gives {}", key.items.at(index), key.answer[index]));
  }
  return less_gaps(gaps, letters.size());
}

Mark mark_numbers(const AnswerKey& key, const std::string& answer) {
  const std::vector<double> right = read_percentages(key.answer, key.items.size());
  const std::vector<double> given = read_percentages(answer, key.items.size());
  std::vector<std::string> gaps;
  for (std::size_t index = 0; index < right.size(); ++index) {
    // Rounding either way is fine.
    if (std::abs(given[index] - right[index]) > 0.99)
      gaps.push_back(fmt::format("{} is {} than {:.4g}%", key.items[index],
                                 right[index] > given[index] ? "more" : "less", given[index]));
  }
  return less_gaps(gaps, right.size());
}

Mark mark_choice(const AnswerKey& key, const std::string& answer) {
  const std::size_t given = read_choice(answer, key.items);
  if (given == read_choice(key.answer, key.items)) return {1};
  return {0, {fmt::format("it is not ({}) {}", static_cast<char>('A' + given), key.items[given])}};
}

/// The credit is the share of the rows with either formula true in which both are.
Mark mark_formula(const AnswerKey& key, const std::string& answer) {
  const auto parsed = [](const std::string& text) {
    return logic::parse_expression(boost::to_lower_copy(text));
  };
  const RowJudge judge(key.subject, false);
  logic::Question question;
  try {
    question = logic::pose(
        {.predicate = parsed(key.subject), .assumptions = {parsed(key.answer)}, .other = parsed(answer)}, {});
  } catch (const InputError&) {
    throw Unreadable(quoted_answer(answer) + " is no formula");
  }
  if (!question.other || !question.groups.empty() || question.clauses.size() != judge.names().size())
    throw Unreadable(fmt::format("a formula may only join the names `{}`", fmt::join(judge.names(), "`, `")));
  Mark mark;
  std::size_t both = 0;
  std::size_t either = 0;
  for (const Row& row : judge.rows()) {
    const bool is_right = logic::evaluate(question.assumptions.front().formula, row) == true;
    const bool is_given = logic::evaluate(question.other->formula, row) == true;
    both += is_right && is_given ? 1 : 0;
    either += is_right || is_given ? 1 : 0;
    if (is_right != is_given && mark.remarks.empty())
      mark.remarks.push_back(fmt::format("in row {} the formula is {}, and the clause {} the result", row,
                                         is_given, is_right ? "determines" : "does not determine"));
  }
  mark.share = both == either ? 1 : share_of(both, either) / 2;
  return mark;
}

std::vector<Row> suite_in(const RowJudge& judge, const std::string& answer) {
  std::vector<Row> suite = read_rows(answer, judge.names().size());
  for (Row& row : suite) {
    const std::optional<Row> whole = judge.completed(row);
    if (!whole) throw Unreadable(row + " has a dash for a clause that is evaluated");
    row = *whole;
  }
  return suite;
}

Mark mark_pairs(const AnswerKey& key, const std::string& answer) {
  const RowJudge judge(key.subject, key.short_circuits);
  const auto pairs_in = [&](const std::string& text) {
    const std::vector<Row> rows = suite_in(judge, text);
    if (rows.size() % 2 != 0) throw Unreadable("one test has no partner");
    std::set<std::string> pairs;
    for (std::size_t index = 0; index < rows.size(); index += 2) {
      const auto [low, high] = std::minmax({judge.seen(rows[index]), judge.seen(rows[index + 1])});
      pairs.insert(fmt::format("{} with {}", high, low));
    }
    return pairs;
  };
  return mark_members(pairs_in(answer), pairs_in(key.answer), "such pair");
}

Mark mark_suite(const AnswerKey& key, const std::string& answer) {
  const RowJudge judge(key.subject, key.short_circuits);
  std::vector<Row> suite;
  for (std::set<Row> seen; const Row& row : suite_in(judge, answer)) {
    if (seen.insert(judge.seen(row)).second) suite.push_back(row);
  }
  const std::vector<RowJudge::Finding> findings = judge.findings(key.criterion, suite);
  std::vector<std::string> gaps;
  for (const RowJudge::Finding& finding : findings) {
    if (finding.witnesses.empty()) gaps.push_back(judge.gap(finding));
  }
  Mark mark = less_gaps(gaps, findings.size());
  hold_to_limit(mark, suite.size(), key.limit);
  if (key.missed.empty()) return mark;
  if (judge.meets(key.missed, suite))
    mark.remarks.push_back(fmt::format("the suite meets {} too", logic::criterion_named(key.missed).title));
  // Either half alone is easy.
  if (!mark.remarks.empty()) mark.share /= 3;
  return mark;
}

Mark mark_paths(const AnswerKey& key, const std::string& answer) {
  const FlowGraph graph = logic::read_edge_list({"the graph", key.subject}).functions[FunctionId{}].graph;
  const auto paths_in = [&](const std::string& text) {
    std::set<std::string> texts;
    for (const NodePath& path : read_paths(text, graph)) texts.insert(logic::path_text(graph, path));
    return texts;
  };
  return mark_members(paths_in(answer), paths_in(key.answer), key.items.at(0));
}

Mark mark_tours(const AnswerKey& key, const std::string& answer) {
  const Unit unit = logic::read_edge_list({"the graph", key.subject});
  const FlowGraph& graph = unit.functions[FunctionId{}].graph;
  const logic::Criterion& criterion = logic::criterion_named(key.criterion);
  if (!criterion.has_paths) throw InputError(fmt::format("`{}` is no criterion of paths", key.criterion));
  const std::vector<logic::Tour> tours = criterion.of_graph(unit, {}, {.is_whole = true});
  const std::vector<NodePath> given = read_paths(answer, graph);
  Mark mark;
  std::vector<NodePath> tests;
  for (const NodePath& path : given) {
    if (logic::is_test_path(graph, path)) {
      tests.push_back(path);
    } else {
      mark.remarks.push_back(logic::path_text(graph, path) +
                             " does not follow the edges from a start to an end");
    }
  }
  std::set<std::size_t> met;
  for (const std::vector<std::size_t>& own : logic::tours_met(unit, {}, tours, tests))
    met.insert(own.begin(), own.end());
  for (std::size_t index = 0; index < tours.size(); ++index) {
    if (!met.contains(index))
      mark.remarks.push_back("no path tours " + logic::path_text(graph, tours[index].paths.front()));
  }
  mark.share = share_of(met.size(), tours.size()) * share_of(tests.size(), given.size());
  return mark;
}

Mark mark_inputs(const Engines& engines, const AnswerKey& key, const std::string& answer) {
  const Subject subject(engines, {key.subject, key.function}, {key.criterion});
  const Calls calls = read_calls(answer, subject);
  std::vector<std::size_t> wanted;
  wanted.reserve(key.items.size());
  for (const std::string& id : key.items) wanted.push_back(subject.requirement_called(id));
  std::vector<std::string> gaps;
  for (const std::size_t index : subject.unmet(calls, wanted))
    gaps.push_back(fmt::format("line {}: no call shows that {}", subject.requirement(index).location.line,
                               subject.requirement(index).goal));
  Mark mark = less_gaps(gaps, wanted.size());
  for (const Arguments& call : calls) {
    if (const Specimen::Outcome outcome = subject.run(call); !outcome.result)
      mark.remarks.insert(mark.remarks.begin(),
                          fmt::format("`{}` counts for nothing: {}", subject.call_text(call), outcome.fault));
  }
  hold_to_limit(mark, std::set(calls.begin(), calls.end()).size(), key.limit);
  return mark;
}

Mark mark_kill(const Engines& engines, const AnswerKey& key, const std::string& answer) {
  const bool is_equivalent = key.answer == "equivalent";
  const std::string lower = boost::to_lower_copy(answer);
  if (lower.find("equiv") != std::string::npos && lower.find_first_of("(0123456789") == std::string::npos) {
    if (lower.find("no") != std::string::npos || lower.find("inequiv") != std::string::npos ||
        lower.find("n't") != std::string::npos)
      throw Unreadable("it needs a call, or the word `equivalent` alone");
    return is_equivalent ? Mark{1} : Mark{0, {"some input kills the mutant"}};
  }
  const Subject subject(engines, {key.subject, key.function}, {"mutation"});
  const Calls calls = read_calls(answer, subject);
  if (calls.size() > 1) throw Unreadable("it needs one call, and has several");
  const std::string call = "`" + subject.call_text(calls.front()) + "`";
  const Specimen::Outcome outcome = subject.run(calls.front());
  if (!outcome.result) return {0, {fmt::format("{} fails on the original: {}", call, outcome.fault)}};
  const Fate fate = subject.fate(calls.front(), subject.requirement_called(key.items.at(0)));
  if (fate == Fate::killed || fate == Fate::crashed) return {1};
  if (fate == Fate::unreached) return {0, {call + " does not reach the change"}};
  if (fate == Fate::uninfected)
    return {is_equivalent ? 0 : 0.25, {call + " reaches the change, which makes no difference there"}};
  return {is_equivalent ? 0 : 0.5,
          {fmt::format("{} makes a difference at the change, and yet both versions return {}", call,
                       subject.result_text(outcome))}};
}

Mark mark_readable(const Engines& engines, const AnswerKey& key, const std::string& answer) {
  if (answer.size() > kMaxAnswerLength)
    throw Unreadable(fmt::format("it is longer than {} characters", kMaxAnswerLength));
  switch (key.scheme) {
    case Scheme::letters: return mark_letters(key, answer);
    case Scheme::numbers: return mark_numbers(key, answer);
    case Scheme::choice: return mark_choice(key, answer);
    case Scheme::formula: return mark_formula(key, answer);
    case Scheme::pairs: return mark_pairs(key, answer);
    case Scheme::paths: return mark_paths(key, answer);
    case Scheme::suite: return mark_suite(key, answer);
    case Scheme::tours: return mark_tours(key, answer);
    case Scheme::inputs: return mark_inputs(engines, key, answer);
    case Scheme::kill: return mark_kill(engines, key, answer);
  }
  throw std::logic_error("unknown scheme");
}

}  // namespace

double Mark::score(unsigned points) const {
  return std::floor(share * points * 100 + 1e-6) / 100;
}

std::string Mark::feedback() const {
  constexpr std::size_t kShown = 4;
  const std::string text = fmt::format("{}", fmt::join(remarks | std::views::take(kShown), "; "));
  return remarks.empty()           ? "right"
         : remarks.size() > kShown ? fmt::format("{}; and {} more", text, remarks.size() - kShown)
                                   : text;
}

Mark mark_answer(const Engines& engines, const AnswerKey& key, const std::string& answer) {
  // What spreadsheets make of a space, a minus, and one or two dashes.
  std::string plain = answer;
  for (const auto& [fancy, simple] : std::map<std::string, std::string>{
           {"\u00A0", " "}, {"\u2212", "-"}, {"\u2013", "-"}, {"\u2014", "--"}})
    boost::replace_all(plain, fancy, simple);
  boost::trim_if(plain, boost::is_any_of(" \t\n'`"));
  if (plain.empty()) return {0, {"no answer"}};
  try {
    return mark_readable(engines, key, plain);
  } catch (const Unreadable& cause) {
    return {0, {fmt::format("unreadable: {}", cause.what())}, true};
  }
}

}  // namespace logicov::teaching
