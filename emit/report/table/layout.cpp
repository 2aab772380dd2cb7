#include <fmt/format.h>

#include <algorithm>

#include "emit/report/table/output.h"

namespace logicov::emit {
namespace {

using document::Document;
using document::Grid;
using document::Heading;
using document::Sentence;

/// Past this many clauses, a row is one cell of letters.
constexpr std::size_t kMaxColumns = 16;
constexpr std::size_t kMaxLacksShown = 8;
constexpr std::size_t kMaxDigitsShown = 12;

std::string code(std::string_view text) {
  return fmt::format("`{}`", text);
}

bool has_dash(const Row& row) {
  return row.find(kNoValue) != Row::npos;
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

template <class Items, class Show>
std::string listed(const Items& items, Show show, std::string_view separator = ", ") {
  std::string text;
  for (const auto& item : items) text += fmt::format("{}{}", text.empty() ? "" : separator, show(item));
  return text;
}

std::string values_text(const std::vector<Assignment>& values) {
  if (values.empty()) return "";
  return code(listed(values, [](const Assignment& each) { return each.variable + " = " + each.value; }));
}

std::string candidate_text(const TruthTable::Candidate& lines) {
  const std::string numbers = listed(lines, [](std::size_t line) { return line + 1; });
  return lines.size() == 2 ? '(' + numbers + ')' : numbers;
}

std::string count_text(const std::string& digits) {
  if (digits.size() <= kMaxDigitsShown) return digits;
  return fmt::format("about {}.{}e{}", digits[0], digits.substr(1, 2), digits.size() - 1);
}

void add_clauses(Document& document, const TruthTable& table) {
  Grid grid{{"#", "Clause", "Determines the result when"}};
  for (const TruthTable::Column& column : table.columns) {
    const std::string& when = column.determines_when;
    grid.body.push_back({std::to_string(grid.body.size() + 1), code(column.clause),
                         when == "true"    ? "(always)"
                         : when == "false" ? "(never)"
                                           : code(when)});
  }
  document.emplace_back(std::move(grid));
}

Grid::Cells letter_cells(const TruthTable::Line& line) {
  Grid::Cells cells;
  if (line.row.size() <= kMaxColumns) {
    for (std::size_t clause = 0; clause < line.row.size(); ++clause) {
      cells.push_back(fmt::format("{}{}", line.row[clause], line.determines[clause] ? "*" : ""));
    }
    return cells;
  }
  Row letters = line.row;
  for (std::size_t clause = 0; clause < letters.size(); ++clause) {
    if (!line.determines[clause] && letters[clause] != kNoValue)
      letters[clause] = letters[clause] == kTrue ? 't' : 'f';
  }
  return {code(letters)};
}

std::string input_cell(const TruthTable::Line& line) {
  if (line.standing == TruthTable::Standing::possible) return values_text(line.values);
  return line.standing == TruthTable::Standing::impossible ? "impossible" : "ruled out by assumption";
}

void add_rows(Document& document, const TruthTable& table) {
  const bool is_wide = table.columns.size() > kMaxColumns;
  const bool has_inputs = table.is_typed || !table.assumptions.empty();
  Grid grid{{"Row"}};
  if (is_wide) {
    grid.header.emplace_back("Clauses, in order");
  } else {
    for (const TruthTable::Column& column : table.columns) grid.header.push_back(code(column.clause));
  }
  grid.header.insert(grid.header.end(), {"Result", "In suite"});
  if (has_inputs) grid.header.emplace_back("Input");
  for (const TruthTable::Line& line : table.lines) {
    Grid::Cells& cells = grid.body.emplace_back(letter_cells(line));
    cells.insert(cells.begin(), std::to_string(grid.body.size()));
    cells.insert(cells.end(), {std::string{letter_of(line.result)}, line.is_test ? "yes" : ""});
    if (has_inputs) cells.push_back(input_cell(line));
  }

  std::string legend = is_wide ? "A capital letter" : "A star";
  legend += " marks a clause that determines the result.";
  if (std::ranges::any_of(table.lines, has_dash, &TruthTable::Line::row))
    legend += " A dash marks one that is skipped and would be undefined.";
  if (std::ranges::count(table.lines, TruthTable::Standing::impossible, &TruthTable::Line::standing) != 0)
    legend += " A row is impossible if no values give it without undefined behaviour.";
  if (!table.has_all_rows)
    legend += fmt::format(" Of the 2^{} rows, only those used below are shown.", table.columns.size());
  document.insert(document.end(), {Heading{"Truth table"}, std::move(grid), Sentence{legend}});
}

void add_requirements(Document& document, const TruthTable& table) {
  Grid grid{{"#", "Requirement", "Met by", table.has_pairs ? "Candidates" : "Candidate rows"}};
  if (table.listing_limit != 0) grid.header.push_back(fmt::format("The first {}", table.listing_limit));
  for (const TruthTable::Entry& entry : table.entries) {
    grid.body.push_back({entry.label, entry.goal,
                         entry.met_by.empty() ? "infeasible" : candidate_text(entry.met_by),
                         count_text(entry.candidate_count)});
    if (table.listing_limit != 0) grid.body.back().push_back(listed(entry.listed, candidate_text, " "));
  }
  document.insert(document.end(), {Heading{table.criterion_title + " requirements"}, std::move(grid)});

  Grid infeasible{{"#", "Infeasible requirement", "Why"}};
  for (const TruthTable::Entry& entry : table.entries) {
    if (entry.met_by.empty()) infeasible.body.push_back({entry.label, entry.goal, entry.reason});
  }
  if (!infeasible.body.empty()) document.emplace_back(std::move(infeasible));
}

void add_suite(Document& document, const TruthTable& table) {
  document.emplace_back(Heading{"Suite"});
  if (table.suite.empty()) {
    document.emplace_back(Sentence{"No requirement is feasible, so the suite is empty."});
    return;
  }
  const std::string tests =
      table.columns.size() > kMaxColumns
          ? ", marked in the table"
          : ": " + listed(table.suite, [&](std::size_t line) { return table.lines[line].row; });
  const std::string standing =
      table.is_proved_smallest()
          ? "It is proved that no suite is smaller."
          : fmt::format(
                "The search reached its limit without proving this smallest; no suite has fewer than {}.",
                counted(table.lower_bound, "test"));
  document.emplace_back(
      Sentence{fmt::format("{}{}. {}", counted(table.suite.size(), "test"), tests, standing)});
}

void add_check(Document& document, const TruthTable::Check& check) {
  Grid scores{{"Criterion", "Verdict", "Feasible requirements met", "Infeasible"}};
  Grid lacks{{"Criterion", "Still lacks", "Add"}};
  for (const TruthTable::Score& score : check.scores) {
    if (!score.refusal.empty()) {
      scores.body.push_back({score.criterion, "not checked", "", ""});
      lacks.body.push_back({score.criterion, "not checked: " + score.refusal, ""});
      continue;
    }
    scores.body.push_back({score.criterion, score.is_met() ? "met" : "not met",
                           fmt::format("{} of {}", score.feasible - score.lacks.size(), score.feasible),
                           std::to_string(score.infeasible)});
    for (const TruthTable::Lack& lack : score.lacks | std::views::take(kMaxLacksShown)) {
      lacks.body.push_back({score.criterion, lack.goal, listed(lack.remedy, std::identity{})});
    }
    if (score.lacks.size() > kMaxLacksShown) {
      lacks.body.push_back({score.criterion,
                            fmt::format("and {} more, listed in JSON", score.lacks.size() - kMaxLacksShown),
                            ""});
    }
  }
  std::string given = "Given: " + listed(check.suite, std::identity{});
  if (std::ranges::any_of(check.suite, has_dash))
    given += ". Where a dash hides a value, the test counts only for what it meets with either value.";
  document.insert(document.end(), {Heading{"Check"}, Sentence{given}, std::move(scores)});
  if (!lacks.body.empty()) document.emplace_back(std::move(lacks));
}

void add_comparison(Document& document, const TruthTable& table) {
  const TruthTable::Comparison& comparison = table.comparison.value();
  std::string text = fmt::format("`{}` and `{}` ", table.expression, comparison.other);
  if (comparison.is_equal) {
    text += fmt::format("are equal on every input{}.",
                        table.assumptions.empty() ? "" : " that the assumptions allow");
  } else {
    const auto [first, second] = comparison.results;
    const auto word = [](std::optional<bool> result) {
      return result ? fmt::to_string(*result) : "undefined";
    };
    text += fmt::format("differ{}{}: the first is {} and the second is {}.{}",
                        comparison.input.empty() ? "" : " on ", values_text(comparison.input), word(first),
                        word(second), first && second ? "" : " They agree wherever both are defined.");
  }
  document.insert(document.end(), {Heading{"Comparison"}, Sentence{text}});
}

}  // namespace

Document layout_of(const TruthTable& table) {
  Document document{Sentence{"Predicate: " + code(table.expression)}};
  if (!table.variables.empty()) {
    const auto declaration = [](const TypedName& each) { return code(each.type + ' ' + each.name); };
    document.emplace_back(Sentence{"Variables: " + listed(table.variables, declaration)});
  }
  if (!table.assumptions.empty())
    document.emplace_back(Sentence{"Assuming: " + listed(table.assumptions, code)});
  add_clauses(document, table);
  add_rows(document, table);
  add_requirements(document, table);
  add_suite(document, table);
  if (table.check) add_check(document, *table.check);
  if (table.comparison) add_comparison(document, table);
  return document;
}

Document layout_of(std::span<const logic::Criterion> criteria) {
  Grid definitions{{"Criterion", "Definition"}};
  Grid relations{{"Criterion", "Subsumes", "With it, generate meets", "Other names"}};
  for (const logic::Criterion& criterion : criteria) {
    definitions.body.push_back({code(criterion.name), std::string(criterion.definition)});
    if (criterion.subsumes.empty() && criterion.companions.empty() && criterion.aliases.empty()) continue;
    const auto names = [](const auto& list) {
      return list.empty() ? "" : code(listed(list, std::identity{}));
    };
    relations.body.push_back({code(criterion.name), names(criterion.subsumes), names(criterion.companions),
                              names(criterion.aliases)});
  }
  return {
      std::move(definitions), std::move(relations),
      Sentence{"A subsumes B: on a predicate whose clauses can all determine it, a suite that meets every\n"
               "requirement of A meets every feasible one of B. Only the nearest criteria are listed."}};
}

}  // namespace logicov::emit
