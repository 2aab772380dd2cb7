#include "teaching/row_reading.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string.hpp>
#include <regex>
#include <set>

namespace logicov::teaching {
namespace {

constexpr char kSlip = '?';

/// The words between separators, without those that only join or name the others.
Pieces words_of_rows(const std::string& text) {
  const std::set<std::string> fillers{"and",  "with",  "vs",   "vs.",   "row", "rows",
                                      "test", "tests", "pair", "pairs", "#"};
  Pieces words = pieces_of(boost::to_lower_copy(text), " \t\n,;/|&+()[]{}<>'");
  for (std::string& word : words) boost::trim_if(word, boost::is_any_of(".:#"));
  std::erase_if(words, [&](const std::string& word) { return word.empty() || fillers.contains(word); });
  return words;
}

std::string letters_in(std::string word) {
  if (word == "true" || word == "false") word.resize(1);
  for (char& letter : word) {
    letter = letter == 't' || letter == '1'                                    ? kTrue
             : letter == 'f' || letter == '0'                                  ? kFalse
             : std::string_view("-_x*").find(letter) != std::string_view::npos ? kNoValue
                                                                               : kSlip;
  }
  return word;
}

/// The same, but a slip stays as it was typed.
std::string letters_or_slips(const std::string& word) {
  std::string letters = letters_in(word);
  for (std::size_t at = 0; at < letters.size(); ++at)
    letters[at] = letters[at] == kSlip ? word[at] : letters[at];
  return letters;
}

/// Writes out the pairs of `{1,3} x {5,7}`.
std::string without_products(const std::string& text) {
  const std::regex product(R"(\{([\w, ]{1,99})\}\s*(?:[xX*]|×)\s*\{([\w, ]{1,99})\})");
  std::string pairs;
  std::string rest = text;
  for (std::smatch match; std::regex_search(rest, match, product); rest = match.suffix()) {
    pairs += match.prefix();
    for (const std::string& left : pieces_of(match[1], ", ")) {
      for (const std::string& right : pieces_of(match[2], ", "))
        pairs += fmt::format("({},{}) ", left, right);
    }
  }
  return pairs + rest;
}

/// Without "2." or "test 2:" before an item.
std::string without_labels(const std::string& text) {
  return replaced(
      replaced(without_heading(text), R"(\b(?:t|tc|test|row|pair|case)\s*#?\d{1,2}\s*[:=]\s*)", " "),
      R"((^|[\s,;])\d{1,2}\s*[.:)=]\s*(?=\(?[tf]))", "$1");
}

/// `a=T b=F c=T`, in any order. A name that comes again starts the next row.
Pieces named_rows(const std::string& text, const std::vector<std::string>& names) {
  const std::regex value(fmt::format(R"(\b({})\s*[=:]\s*(true|false|[tf10]\b|-))", fmt::join(names, "|")),
                         std::regex::icase);
  Pieces rows;
  std::set<std::size_t> given;
  for (std::sregex_iterator match(text.begin(), text.end(), value), end; match != end; ++match) {
    const std::size_t clause =
        std::ranges::find_if(names,
                             [&](const std::string& name) { return boost::iequals(name, match->str(1)); }) -
        names.begin();
    if (rows.empty() || given.contains(clause)) {
      rows.emplace_back(names.size(), kNoValue);
      given.clear();
    }
    given.insert(clause);
    rows.back()[clause] = letters_in(boost::to_lower_copy(match->str(2))).front();
  }
  return rows;
}

/// Joins the words to rows. Nothing unless each row ends where a word does.
std::optional<Pieces> whole_rows(const Pieces& words, std::size_t clauses) {
  Pieces rows;
  for (const std::string& word : words) {
    if (rows.empty() || rows.back().size() == clauses) rows.emplace_back();
    rows.back() += letters_or_slips(word);
    if (rows.back().size() > clauses) return std::nullopt;
  }
  return rows.empty() || rows.back().size() == clauses ? std::optional(rows) : std::nullopt;
}

/// Splits at ever weaker separators until the parts are rows, so that a slip does not shift the rows after
/// it.
void add_rows(const std::string& text, std::size_t clauses, std::span<const char* const> separators,
              Pieces& rows) {
  const Pieces words = words_of_rows(text);
  const bool is_spelt_out =
      std::ranges::all_of(words, [](const std::string& word) { return letters_in(word).size() == 1; });
  if (const std::optional<Pieces> whole = whole_rows(words, clauses)) {
    rows.insert(rows.end(), whole->begin(), whole->end());
  } else if (separators.empty() || (is_spelt_out && words.size() <= clauses + 1)) {
    rows.emplace_back();
    for (const std::string& word : words) rows.back() += letters_or_slips(word);
  } else {
    for (const std::string& part : pieces_of(text, separators.front()))
      add_rows(part, clauses, separators.subspan(1), rows);
  }
}

std::vector<Typed<Row>> numbered_rows(const Pieces& numbers, const RowJudge& judge) {
  const std::vector<Row> table = judge.seen_rows();
  std::vector<Typed<Row>> rows;
  for (const std::string& word : numbers) {
    const std::size_t number = std::stoul(word);
    rows.push_back(number >= 1 && number <= table.size()
                       ? Typed<Row>{judge.completed(table[number - 1])}
                       : Typed<Row>{{}, fmt::format("the table has no row {}", number)});
  }
  return rows;
}

}  // namespace

std::string read_column(const std::string& text, const std::vector<Row>& rows) {
  std::string letters;
  for (const std::string& word : words_of_rows(replaced(without_labels(text), "->|=>|[=:]", " ")))
    letters += letters_in(word);
  const std::size_t width = rows.front().size() + 1;
  if (letters.size() == rows.size() * width) {
    std::string results(rows.size(), kSlip);
    for (std::size_t start = 0; start < letters.size(); start += width) {
      const auto row = std::ranges::find(rows, letters.substr(start, width - 1));
      if (row != rows.end()) results[row - rows.begin()] = letters[start + width - 1];
    }
    letters = results;
  }
  if (letters.size() + 1 == 2 * rows.size() && std::ranges::count(letters, kNoValue) + 1 == std::ssize(rows))
    std::erase(letters, kNoValue);
  if (letters.empty() || 3 * std::ranges::count(letters, kSlip) > std::ssize(letters))
    throw Unreadable(quoted_answer(text) + " is not made of T and F");
  return letters;
}

std::vector<Typed<Row>> read_rows(const std::string& text, const RowJudge& judge) {
  const std::size_t clauses = judge.names().size();
  Pieces typed = named_rows(text, judge.names());
  if (typed.empty()) {
    // Neither the name of a clause before its tests nor a result after a test is part of it.
    const std::string unnamed = replaced(
        without_products(text), fmt::format(R"(\b(?:for )?(?:{})\s*:)", fmt::join(judge.names(), "|")), ";");
    const std::string bare =
        replaced(without_labels(unnamed),
                 R"(\s*(?:->|=>|=|:|gives)\s*(?:true|false|[tf10])\b|\((?:true|false|[tf])\))", " ");
    const Pieces numbers = words_of_rows(replaced(bare, R"((\d)-(?=\d))", "$1 "));
    const auto is_number = [](const std::string& word) {
      return word.size() <= 2 && boost::all(word, boost::is_digit());
    };
    if (!numbers.empty() && std::ranges::all_of(numbers, is_number) &&
        (bare.find_first_of("23456789") != std::string::npos ||
         (bare.find('-') == std::string::npos && !whole_rows(numbers, clauses) &&
          std::ranges::count(numbers, "0") == 0)))
      return numbered_rows(numbers, judge);
    constexpr std::array kSeparators{";\n)]}", ",/|&", " \t"};
    add_rows(replaced(bare, fmt::format(R"(\b([tf]{{{0}}})-(?=[tf]{{{0}}}\b))", clauses), "$1 "), clauses,
             kSeparators, typed);
  }
  std::vector<Typed<Row>> rows;
  for (const Row& row : typed) {
    if (row.size() != clauses || row.find_first_not_of(Row{kTrue, kFalse, kNoValue}) != Row::npos) {
      rows.push_back({{}, fmt::format("{} is not {} letters T and F", quoted_answer(row), clauses)});
    } else {
      const std::optional<Row> whole = judge.completed(row);
      rows.push_back({whole, whole ? "" : row + " has a dash for a clause that is evaluated"});
    }
  }
  if (std::ranges::none_of(rows, [](const Typed<Row>& row) { return row.item.has_value(); }))
    throw Unreadable(rows.empty() || rows.front().slip.ends_with("T and F")
                         ? fmt::format("each test needs {} letters", clauses)
                         : rows.front().slip);
  return rows;
}

}  // namespace logicov::teaching
