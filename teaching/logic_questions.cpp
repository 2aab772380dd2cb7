// Questions about one predicate.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "logic/formula_text.h"
#include "logic/rows.h"
#include "teaching/kinds.h"

namespace logicov::teaching {
namespace {

constexpr const char* kRowNumbers = " You may also number the rows of the truth table, from 1 for all T.";

std::string as_code(const std::string& text) {
  return "`" + text + "`";
}

Page introduce(const QuestionDraft& draft, const Rule& rule) {
  Page page{Sentence{fmt::format("{} `{}`.", rule.story, rule.expression)}};
  std::vector<std::string> meanings;
  meanings.reserve(rule.legend.size());
  for (const auto& [letter, clause] : rule.legend)
    meanings.push_back(fmt::format("`{}` is `{}`", letter, clause));
  if (!meanings.empty())
    page.emplace_back(
        Sentence{fmt::format("Here {}. Treat the clauses as independent.", fmt::join(meanings, ", "))});
  page.emplace_back(draft.evaluation());
  return page;
}

/// A predicate in which every row can happen, as far as that is known.
std::optional<Rule> free_rule(const QuestionDraft& draft) {
  std::optional<Rule> rule = draft.rule();
  if (!rule || rule->typed.empty()) return rule;
  const auto is_free = [](const TruthTable::Line& line) {
    return line.standing == TruthTable::Standing::possible && line.row.find(kNoValue) == Row::npos;
  };
  return std::ranges::all_of(draft.engines.tabulate(rule->typed, "pc").lines, is_free) ? rule : std::nullopt;
}

Grid table_of(const RowJudge& judge, const std::vector<Row>& rows) {
  Grid grid;
  for (const std::string& name : judge.names()) grid.header.push_back(as_code(name));
  for (const Row& row : rows) {
    Grid::Cells& cells = grid.body.emplace_back();
    for (const char letter : row) cells.emplace_back(1, letter);
  }
  return grid;
}

void add_column(Grid& grid, const std::string& title, const std::vector<Row>& rows, const Formula& formula) {
  grid.header.push_back(title);
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const std::optional<bool> value = logic::evaluate(formula, rows[index]);
    grid.body[index].emplace_back(1, value ? letter_of(*value) : kNoValue);
  }
}

Grid results_of(const RowJudge& judge, const std::vector<Row>& rows) {
  Grid grid = table_of(judge, rows);
  add_column(grid, "Result", rows, judge.question().predicate.formula);
  return grid;
}

void add_parts(Grid& grid, const RowJudge& judge, const Formula& formula) {
  for (const Formula& operand : formula.operands) {
    add_parts(grid, judge, operand);
    if (operand.operands.size() == 2)
      add_column(grid, as_code(logic::text_of(operand, judge.question().clauses)), judge.seen_rows(),
                 operand);
  }
}

std::string row_order(const RowJudge& judge) {
  return fmt::format("A test has one letter for each clause, in the order `{}`{}.",
                     fmt::join(judge.names(), "`, `"),
                     judge.question().predicate.text.find('!') != std::string::npos
                         ? ". It is the clause's own value, before any `!` applies"
                         : "");
}

std::string suite_form(const RowJudge& judge) {
  return row_order(judge) + " Write T or F for each, and put spaces between the tests." + kRowNumbers;
}

std::vector<Row> smallest(const QuestionDraft& draft, const Rule& rule, const std::string& criterion) {
  const TruthTable table = draft.engines.tabulate(rule.expression, criterion);
  std::vector<Row> suite;
  suite.reserve(table.suite.size());
  for (const std::size_t line : table.suite) suite.push_back(table.lines[line].row);
  return suite;
}

std::vector<Row> as_seen(const RowJudge& judge, std::vector<Row> suite) {
  for (Row& row : suite) row = judge.seen(row);
  return suite;
}

Grid witnesses_of(const RowJudge& judge, const std::string& criterion, const std::vector<Row>& suite) {
  Grid grid{{"Requirement", "Met by"}};
  for (const RowJudge::Finding& finding : judge.findings(criterion, suite)) {
    grid.body.push_back(
        {finding.requirement.goal, finding.witnesses.empty()
                                       ? "nothing"
                                       : fmt::format("{}", fmt::join(finding.witnesses.front(), " and "))});
  }
  return grid;
}

}  // namespace

Maybe ask_truth_table(const QuestionDraft& draft) {
  const std::optional<Rule> rule = draft.rule();
  if (!rule) return std::nullopt;
  const RowJudge judge(rule->expression, draft.short_circuits);
  const std::vector<Row> rows = judge.seen_rows();
  Exercise exercise{.question = introduce(draft, *rule),
                    .form = fmt::format("Write its {} letters, T or F, from top to bottom.", rows.size()),
                    .hint = "Work from the innermost parentheses outwards, with a column for each part.",
                    .key = {.scheme = Scheme::letters, .subject = rule->expression, .items = rows}};
  Grid blank = table_of(judge, rows);
  Grid worked = blank;
  blank.header.emplace_back("Result");
  for (Grid::Cells& cells : blank.body) cells.emplace_back();
  exercise.question += {Sentence{"Fill in the last column."}, blank};
  for (const Row& row : rows) exercise.key.answer += letter_of(judge.result(row));

  add_parts(worked, judge, judge.question().predicate.formula);
  add_column(worked, "Result", rows, judge.question().predicate.formula);
  exercise.solution = {Sentence{"Work out each part, and then the whole."}, worked};
  return exercise;
}

Maybe ask_determination(const QuestionDraft& draft) {
  const std::optional<Rule> rule = draft.rule();
  if (!rule) return std::nullopt;
  const RowJudge judge(rule->expression, false);
  const std::size_t major = draft.random.below(judge.names().size());
  const auto [name, condition] = draft.engines.tabulate(rule->expression, "gacc").columns[major];
  if (condition == "true") return std::nullopt;

  Exercise exercise{
      .question = introduce(draft, *rule),
      .form = "Write a formula of the other clauses, with `&&`, `||`, `!` and parentheses.",
      .hint = fmt::format(
          "Write the predicate once with `{0}` true and once with `{0}` false. When do the two differ?",
          name),
      .key = {.scheme = Scheme::formula, .answer = condition, .subject = rule->expression}};
  exercise.question.emplace_back(Sentence{
      fmt::format("When does `{}` determine the result, so that flipping it alone flips the result?", name)});

  std::vector<Row> rows = judge.rows();
  std::erase_if(rows, [&](const Row& row) { return row[major] == kFalse; });
  Grid grid = table_of(judge, rows);
  grid.header.insert(grid.header.end(), {fmt::format("With `{}` true", name), "With it false", "Determines"});
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const bool if_true = judge.result(rows[index]);
    rows[index][major] = kFalse;
    const bool if_false = judge.result(rows[index]);
    grid.body[index].insert(grid.body[index].end(),
                            {{letter_of(if_true)}, {letter_of(if_false)}, if_true != if_false ? "yes" : ""});
    grid.body[index].erase(grid.body[index].begin() + static_cast<std::ptrdiff_t>(major));
  }
  grid.header.erase(grid.header.begin() + static_cast<std::ptrdiff_t>(major));
  exercise.solution = {
      Sentence{"For each value of the other clauses, compare the two results."}, grid,
      Sentence{fmt::format("The rows with yes are those where `{}`. Any equivalent formula is right.",
                           condition)}};
  return exercise;
}

Maybe ask_suite(const QuestionDraft& draft) {
  const std::optional<Rule> rule = free_rule(draft);
  if (!rule) return std::nullopt;
  using Names = std::vector<std::string>;
  const std::string criterion =
      draft.form(draft.short_circuits ? (draft.level == 1 ? Names{"outcome", "mcdc"} : Names{"mcdc"})
                 : draft.level == 1   ? Names{"cdc", "cacc"}
                                      : Names{"cacc", "racc"});
  const RowJudge judge(rule->expression, draft.short_circuits);
  const std::vector<Row> suite = smallest(draft, *rule, criterion);
  // The whole table must not be an answer, unless nothing less is.
  const std::size_t limit = std::max(suite.size(), std::min(suite.size() + 1, judge.seen_rows().size() - 1));
  Exercise exercise{.question = introduce(draft, *rule),
                    .form = suite_form(judge),
                    .hint = "List the requirements first. Then choose tests that each serve several of them.",
                    .solution = {Sentence{"A smallest suite:"}, results_of(judge, as_seen(judge, suite)),
                                 Sentence{"Check it against each requirement. Other suites are right too."},
                                 witnesses_of(judge, criterion, suite)},
                    .key = {.scheme = Scheme::suite,
                            .answer = fmt::format("{}", fmt::join(as_seen(judge, suite), " ")),
                            .subject = rule->expression,
                            .criterion = criterion,
                            .limit = limit,
                            .short_circuits = draft.short_circuits}};
  exercise.question.emplace_back(
      Sentence{fmt::format("Give at most {} tests that meet {}.", limit, explained(criterion))});
  return exercise;
}

Maybe ask_pairs(const QuestionDraft& draft) {
  const std::optional<Rule> rule = free_rule(draft);
  if (!rule) return std::nullopt;
  const std::string criterion = draft.short_circuits ? "mcdc"
                                : draft.level == 1   ? "racc"
                                                     : draft.form<std::string>({"racc", "cacc"});
  const RowJudge judge(rule->expression, draft.short_circuits);
  const RowJudge::Finding finding = draft.random.pick(judge.findings(criterion, judge.rows()));
  // Made-up predicates are plenty, so only those with several pairs are taken.
  if (finding.witnesses.size() > 9 || (!draft.stock && finding.witnesses.size() < 2)) return std::nullopt;

  const std::string name = judge.names().at(finding.requirement.major.value_or(0));
  std::vector<std::string> pairs;
  std::set<Row, std::greater<>> active;
  for (const std::vector<Row>& pair : finding.witnesses) {
    pairs.push_back(fmt::format("{}", fmt::join(pair, " ")));
    active.insert(pair.begin(), pair.end());
  }
  Exercise exercise{
      .question = introduce(draft, *rule),
      .form = row_order(judge) +
              " Put a space between the two tests of a pair, and a semicolon between pairs." + kRowNumbers,
      .hint = fmt::format("First find the rows in which `{}` determines the result.", name),
      .solution = {Sentence{fmt::format("`{}` can show its effect only in these rows:", name)},
                   results_of(judge, {active.begin(), active.end()}),
                   Sentence{fmt::format(
                       "Take each row where it is true with each where it is false, and keep the pairs {}.",
                       criterion == "cacc"   ? "whose results differ"
                       : criterion == "racc" ? "that agree in all other clauses"
                                             : "that agree in all other clauses that both evaluate")}},
      .key = {.scheme = Scheme::pairs,
              .answer = fmt::format("{}", fmt::join(pairs, "; ")),
              .subject = rule->expression,
              .short_circuits = draft.short_circuits}};
  exercise.question.emplace_back(Sentence{
      fmt::format("List every pair of tests that shows `{}` under {}.", name, explained(criterion))});
  return exercise;
}

Maybe ask_infeasible(const QuestionDraft& draft) {
  const std::optional<Rule> rule = draft.rule(true);
  if (!rule) return std::nullopt;
  const std::string criterion = draft.short_circuits ? "mcdc" : "racc";
  const TruthTable table = draft.engines.tabulate(rule->typed, criterion);
  const auto is_infeasible = [](const TruthTable::Entry& entry) { return entry.met_by.empty(); };
  if (std::ranges::count_if(table.entries, is_infeasible) != 1 ||
      table.entries.size() != table.columns.size())
    return std::nullopt;
  const std::size_t major = std::ranges::find_if(table.entries, is_infeasible) - table.entries.begin();

  Exercise exercise{
      .question = {Sentence{fmt::format("{} `{}`. Numbers are of type `int`.", rule->story, rule->typed)},
                   draft.evaluation(),
                   Sentence{
                       fmt::format("For one clause, no inputs meet {}. Which is it?", explained(criterion))}},
      .hint = "Can the comparisons take their values independently of each other?"};
  std::vector<std::string> options;
  Grid grid{{"Clause", "Determines the result when", "Pair"}};
  const RowJudge judge(rule->expression, draft.short_circuits);
  for (std::size_t clause = 0; clause < table.columns.size(); ++clause) {
    std::vector<Row> pair;
    for (const std::size_t line : table.entries[clause].met_by)
      pair.push_back(judge.seen(table.lines[line].row));
    options.push_back(as_code(table.columns[clause].clause));
    grid.body.push_back({options.back(), as_code(table.columns[clause].determines_when),
                         pair.empty() ? "none" : fmt::format("{}", fmt::join(pair, " and "))});
  }
  offer(exercise, options, major);
  std::vector<Row> impossible;
  for (const TruthTable::Line& line : table.lines) {
    if (line.standing != TruthTable::Standing::possible) impossible.push_back(line.row);
  }
  exercise.solution = {
      Sentence{fmt::format("The comparisons depend on each other, so no input gives {}.",
                           fmt::join(impossible, " or "))},
      grid, Sentence{fmt::format("Every pair for {} needs a row that cannot happen.", options[major])}};
  return exercise;
}

Maybe ask_subsumption(const QuestionDraft& draft) {
  const std::optional<Rule> rule = free_rule(draft);
  if (!rule) return std::nullopt;
  using Claims = std::vector<std::pair<std::string, std::string>>;
  const std::pair<std::string, std::string> claim =
      draft.form(draft.short_circuits ? (draft.level < 3 ? Claims{{"pc", "outcome"}}
                                                         : Claims{{"outcome", "mcdc"}, {"pc", "outcome"}})
                 : draft.level == 1   ? Claims{{"cc", "pc"}, {"pc", "cc"}}
                 : draft.level == 2   ? Claims{{"cc", "pc"}, {"cdc", "gacc"}}
                                      : Claims{{"cdc", "gacc"}, {"cacc", "racc"}});
  const std::string& met = claim.first;
  const std::string& missed = claim.second;
  const RowJudge judge(rule->expression, draft.short_circuits);
  for (int attempt = 0; attempt < 10; ++attempt) {
    std::vector<Row> suite = judge.rows();
    for (const Row& spare : draft.random.shuffled(suite)) {
      std::vector<Row> fewer = suite;
      std::erase(fewer, spare);
      if (judge.meets(met, fewer)) suite = fewer;
    }
    if (judge.meets(missed, suite)) continue;
    Exercise exercise{
        .question = introduce(draft, *rule),
        .form = suite_form(judge),
        .hint = "Choose one requirement of the second criterion, and avoid it while you meet the first.",
        .solution = {Sentence{"One such suite:"}, results_of(judge, as_seen(judge, suite)),
                     Sentence{"It meets every requirement of the first criterion,"},
                     witnesses_of(judge, met, suite), Sentence{"and not every one of the second."},
                     witnesses_of(judge, missed, suite)},
        .key = {.scheme = Scheme::suite,
                .answer = fmt::format("{}", fmt::join(as_seen(judge, suite), " ")),
                .subject = rule->expression,
                .criterion = met,
                .missed = missed,
                .short_circuits = draft.short_circuits}};
    exercise.question.emplace_back(Sentence{
        fmt::format("Give a suite that meets {} and does not meet {}.", explained(met), explained(missed))});
    return exercise;
  }
  return std::nullopt;
}

}  // namespace logicov::teaching
