// Marks the answers about a predicate.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string.hpp>
#include <set>

#include "logic/formula_text.h"
#include "logic/rows.h"
#include "model/error.h"
#include "teaching/row_reading.h"
#include "teaching/schemes.h"

namespace logicov::teaching {
namespace {

std::size_t differences(const std::string& left, const std::string& right) {
  return std::ranges::count_if(std::views::iota(std::size_t{0}, left.size()),
                               [&](std::size_t at) { return left[at] != right[at]; });
}

/// A column with one letter too many or too few is read so that the fewest others are wrong.
std::string aligned_with(const std::string& letters, const std::string& right) {
  if (letters.size() == right.size()) return letters;
  if (letters.size() + 1 != right.size() && letters.size() != right.size() + 1)
    throw Unreadable(fmt::format("it needs {} letters, and has {}", right.size(), letters.size()));
  std::vector<std::string> readings;
  for (std::size_t at = right.size(); at-- > 0;)
    readings.push_back(std::string(letters).replace(at, letters.size() < right.size() ? 0 : 2, "?"));
  return std::ranges::min(readings, {},
                          [&](const std::string& reading) { return differences(reading, right); });
}

/// The predicate with the row's letters in the place of its clauses.
std::string with_values(const RowJudge& judge, const Row& row) {
  std::vector<Clause> values;
  for (const char letter : row) values.push_back({.text = {letter}});
  return fmt::format("there the predicate is `{}`",
                     logic::text_of(judge.question().predicate.formula, values));
}

using RowPair = std::pair<Row, Row>;

std::string why_no_pair(const RowJudge& judge, const RowPair& pair, const std::set<RowPair>& right) {
  // The clause that is asked about is the one in which every right pair differs.
  const auto differs_in = [](const RowPair& one, std::size_t clause) {
    return one.first[clause] != one.second[clause] && one.first[clause] != kNoValue &&
           one.second[clause] != kNoValue;
  };
  const std::vector<std::string> names = judge.names();
  const auto result = [&](const Row& row) { return judge.result(judge.completed(row).value()); };
  if (result(pair.first) == result(pair.second)) return fmt::format("both give {}", result(pair.first));
  std::vector<std::string> changed;
  for (std::size_t clause = 0; clause < names.size(); ++clause) {
    const bool is_major =
        std::ranges::all_of(right, [&](const RowPair& one) { return differs_in(one, clause); });
    if (is_major && !differs_in(pair, clause))
      return fmt::format("`{}` is not true in one and false in the other", names[clause]);
    if (differs_in(pair, clause)) changed.push_back(names[clause]);
  }
  return fmt::format("they differ in `{}`, so not just one clause flips the result",
                     fmt::join(changed, "` and `"));
}

}  // namespace

Mark mark_letters(const AnswerKey& key, const std::string& answer) {
  const std::string typed = read_column(answer, key.items);
  const std::string letters = aligned_with(typed, key.answer);
  Mark mark;
  std::map<char, std::size_t> hits;
  for (std::size_t index = 0; index < letters.size(); ++index) {
    const Row& row = key.items.at(index);
    if (letters[index] == key.answer[index]) {
      ++hits[letters[index]];
    } else if (typed.size() != letters.size() && letters[index] == '?') {
      mark.add(fmt::format("it needs {} letters, and has {}", letters.size(), typed.size()), "");
    } else {
      mark.add(fmt::format("row {} gives {}", row, key.answer[index]),
               key.subject.empty() ? "" : with_values(RowJudge(key.subject, false), row));
    }
  }
  // This is 0 for a column that does not depend on the predicate, and twice it is at least 1 after one slip.
  const auto hit_rate = [&](char letter) {
    const std::size_t count = std::ranges::count(key.answer, letter);
    return count == 0 ? 1 : share_of(hits[letter], count);
  };
  const double informedness = hit_rate(kTrue) + hit_rate(kFalse) - 1;
  mark.share = std::clamp(2 * informedness, 0.0, 1 - share_of(mark.remarks.size(), letters.size()));
  if (mark.share == 0) mark.add_slips({"this is no better than a guess"}, 0);
  return mark;
}

/// The credit is the share of the rows with either formula true in which both are.
Mark mark_formula(const AnswerKey& key, const std::string& answer) {
  const auto parsed = [](const std::string& text) {
    return logic::parse_expression(boost::to_lower_copy(text));
  };
  const RowJudge judge(key.subject, false);
  logic::Question question;
  try {
    question = logic::pose({.predicate = parsed(key.subject),
                            .assumptions = {parsed(key.answer)},
                            .other = parsed(read_formula(answer, judge.names()))},
                           {});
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
      mark.add(fmt::format("in row {} the formula is {}, and the clause {} the result", row, is_given,
                           is_right ? "determines" : "does not determine"),
               with_values(judge, row));
  }
  mark.share = both == either ? 1 : share_of(both, either) / 2;
  return mark;
}

Mark mark_pairs(const AnswerKey& key, const std::string& answer) {
  const RowJudge judge(key.subject, key.short_circuits);
  Mark mark;
  const auto pairs_in = [&](const std::string& text) {
    std::set<RowPair> pairs;
    // Where pairs are set apart, a test that is missing from one does not shift the others.
    Pieces parts = pieces_of(text, ";\n");
    if (read_rows(text, judge).size() % 2 == 0) parts = {text};
    for (const std::string& part : parts) {
      const std::vector<Typed<Row>> rows = read_rows(part, judge);
      for (std::size_t index = 0; index < rows.size(); index += 2) {
        if (index + 1 == rows.size()) {
          mark.add(rows[index].item ? judge.seen(*rows[index].item) + " has no partner" : rows[index].slip,
                   "");
        } else if (!rows[index].item || !rows[index + 1].item) {
          mark.add(rows[index].item ? rows[index + 1].slip : rows[index].slip, "");
        } else {
          const auto [low, high] =
              std::minmax({judge.seen(*rows[index].item), judge.seen(*rows[index + 1].item)});
          pairs.emplace(high, low);
        }
      }
    }
    return pairs;
  };
  const std::set<RowPair> right = pairs_in(key.answer);
  const std::set<RowPair> given = pairs_in(answer);
  for (const RowPair& pair : given) {
    if (!right.contains(pair))
      mark.add(fmt::format("{} with {} is no such pair", pair.first, pair.second),
               why_no_pair(judge, pair, right));
  }
  const std::size_t wrong = mark.remarks.size();
  for (const RowPair& pair : right) {
    if (!given.contains(pair)) mark.add(fmt::format("{} with {} is missing", pair.first, pair.second), "");
  }
  mark.share = share_of_list(wrong, mark.remarks.size() - wrong, right.size());
  return mark;
}

Mark mark_suite(const AnswerKey& key, const std::string& answer) {
  const RowJudge judge(key.subject, key.short_circuits);
  std::vector<Row> suite;
  std::vector<std::string> slips;
  for (std::set<Row> seen; const auto& [row, slip] : read_rows(answer, judge)) {
    if (!row) slips.push_back(slip);
    if (row && seen.insert(judge.seen(*row)).second) suite.push_back(*row);
  }
  const std::vector<RowJudge::Finding> findings = judge.findings(key.criterion, suite);
  const std::vector<RowJudge::Finding> possible = judge.findings(key.criterion, judge.rows());
  Mark mark;
  for (std::size_t index = 0; index < findings.size(); ++index) {
    if (!findings[index].witnesses.empty()) continue;
    const std::vector<std::vector<Row>>& ways = possible[index].witnesses;
    const auto nearest = std::ranges::max_element(ways, {}, [&](const std::vector<Row>& rows) {
      return std::ranges::count(rows, findings[index].half);
    });
    mark.add(judge.gap(findings[index]), fmt::format("{} would do", fmt::join(*nearest, " with ")));
  }
  mark.share = 1 - share_of(mark.remarks.size(), findings.size());
  mark.hold_to_limit(suite.size(), key.limit);
  if (!key.missed.empty()) {
    if (judge.meets(key.missed, suite))
      mark.remarks.push_back(fmt::format("the suite meets {} too", logic::criterion_named(key.missed).title));
    // Either half alone is easy.
    if (!mark.remarks.empty()) mark.share /= 3;
  }
  mark.add_slips(slips, suite.size());
  return mark;
}

}  // namespace logicov::teaching
