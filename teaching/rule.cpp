#include "teaching/rule.h"

#include <fmt/format.h>

#include <boost/algorithm/string.hpp>

#include "logic/formula_text.h"
#include "logic/meeting.h"
#include "logic/rows.h"
#include "model/error.h"

namespace logicov::teaching {
namespace {

bool is_boolean_name(const std::string& text) {
  try {
    return logic::parse_expression(text).form == logic::SyntaxForm::name && text.front() != '(';
  } catch (const InputError&) {
    return false;
  }
}

/// The clauses from left to right, or nothing if an operator does not short-circuit.
bool add_leaves(const Formula& formula, std::vector<ClauseIndex>& leaves) {
  if (formula.connective == Connective::clause) leaves.push_back(formula.clause);
  return (formula.operands.size() < 2 || formula.short_circuits) &&
         std::ranges::all_of(formula.operands,
                             [&](const Formula& operand) { return add_leaves(operand, leaves); });
}

}  // namespace

Rule rule_of(std::string story, const Formula& formula, std::vector<Clause> clauses) {
  Rule rule{.story = std::move(story)};
  // Answers are read in any letter case.
  std::set<std::string> names;
  for (const Clause& clause : clauses) {
    if (is_boolean_name(clause.text)) names.insert(boost::to_lower_copy(clause.text));
  }
  if (names.size() != clauses.size()) {
    for (char letter = 'a'; Clause & clause : clauses) {
      rule.legend.emplace_back(std::string(1, letter++), clause.text);
      clause.text = rule.legend.back().first;
    }
  }
  rule.expression = logic::text_of(formula, clauses);
  return rule;
}

RowJudge::RowJudge(const std::string& expression, bool short_circuits)
    : question_(logic::pose({logic::parse_expression(expression)}, {})),
      short_circuits_(short_circuits),
      evaluated_(question_, Reading::evaluated),
      textbook_(question_, Reading::textbook) {
  if (!question_.groups.empty() || question_.own_clauses > kMaxRuleClauses)
    throw InputError(fmt::format("`{}` is no predicate of up to {} names", expression, kMaxRuleClauses));
  rows_ = logic::all_rows(question_.own_clauses);
}

std::vector<std::string> RowJudge::names() const {
  std::vector<std::string> names;
  names.reserve(question_.clauses.size());
  for (const Clause& clause : question_.clauses) names.push_back(clause.text);
  return names;
}

bool RowJudge::result(const Row& row) const {
  return logic::evaluate(question_.predicate.formula, row) == true;
}

bool RowJudge::is_plain() const {
  std::vector<ClauseIndex> leaves;
  return add_leaves(question_.predicate.formula, leaves) && leaves.size() == question_.own_clauses;
}

Row RowJudge::seen(const Row& row) const {
  return short_circuits_ ? evaluated_.observe(ProbeId{}, row).value_or(row) : row;
}

std::vector<Row> RowJudge::seen_rows() const {
  std::vector<Row> all;
  for (const Row& row : rows_) {
    if (std::ranges::count(all, seen(row)) == 0) all.push_back(seen(row));
  }
  return all;
}

std::optional<Row> RowJudge::completed(const Row& row) const {
  Row whole = row;
  std::ranges::replace(whole, kNoValue, kTrue);
  if (row.size() != question_.own_clauses) return std::nullopt;
  const auto is_told = [](char typed, char needed) { return typed != kNoValue || needed == kNoValue; };
  return std::ranges::equal(row, seen(whole), is_told) ? std::optional(whole) : std::nullopt;
}

std::vector<RowJudge::Finding> RowJudge::findings(const std::string& criterion,
                                                  const std::vector<Row>& suite) const {
  const logic::Criterion& wanted = logic::criterion_named(criterion);
  if (!wanted.is_logical()) throw InputError(fmt::format("`{}` is no criterion of predicates", criterion));
  const logic::Views& views = wanted.reading == Reading::evaluated ? evaluated_ : textbook_;
  std::vector<Finding> all;
  for (const Requirement& requirement : views.requirements(wanted)) {
    const auto witnesses_in = [&](const std::vector<Row>& tests) {
      std::vector<Row> reported;
      std::vector<Row> shown;
      for (const Row& test : tests) {
        if (const std::optional<Row> row = views.observe(requirement.probe, test)) {
          reported.push_back(*row);
          shown.push_back(seen(test));
        }
      }
      std::set<std::vector<Row>, std::greater<>> found;
      for (const logic::Witness& witness : logic::witnesses(requirement, reported, SIZE_MAX)) {
        std::vector<Row> rows;
        for (const std::size_t index : witness) rows.push_back(shown[index]);
        std::ranges::sort(rows, std::greater{});
        found.insert(std::move(rows));
      }
      return std::vector(found.begin(), found.end());
    };
    const std::vector<std::vector<Row>> possible = witnesses_in(rows_);
    if (possible.empty()) continue;
    Finding& finding = all.emplace_back(Finding{requirement, witnesses_in(suite)});
    for (const Row& test : suite) {
      const auto has_test = [&](const std::vector<Row>& pair) {
        return std::ranges::count(pair, seen(test)) != 0;
      };
      if (!finding.half && std::ranges::any_of(possible, has_test)) finding.half = seen(test);
    }
  }
  return all;
}

bool RowJudge::meets(const std::string& criterion, const std::vector<Row>& suite) const {
  return std::ranges::none_of(findings(criterion, suite),
                              [](const Finding& finding) { return finding.witnesses.empty(); });
}

std::string RowJudge::gap(const Finding& finding) const {
  const Requirement& requirement = finding.requirement;
  if (!requirement.major || requirement.ways.front().sets.size() < 2) return "in no test " + requirement.goal;
  return fmt::format(
      "no pair shows `{}`: {}", question_.clauses.at(*requirement.major).text,
      finding.half ? *finding.half + " has no partner" : "in no test does it decide the result");
}

}  // namespace logicov::teaching
