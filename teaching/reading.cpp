#include "teaching/reading.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string.hpp>
#include <cmath>
#include <regex>
#include <set>

namespace logicov::teaching {
namespace {

constexpr std::string_view kContradiction = "0/0";

/// Of a fraction and its value, the value counts, if the two agree.
std::string without_fractions(const std::string& text) {
  const std::regex both(R"((\d{1,9})/([1-9]\d{0,8})\s*(?:=|~|->|is|\()\s*~?(\d{1,9}(?:\.\d{1,20})?)%)");
  std::string checked;
  std::string rest = text;
  for (std::smatch match; std::regex_search(rest, match, both); rest = match.suffix()) {
    const bool agree = std::abs(100 * std::stod(match[1]) / std::stod(match[2]) - std::stod(match[3])) < 1;
    checked += match.prefix().str() + (agree ? match.str() : std::string(kContradiction));
  }
  return replaced(checked + rest, R"(\d+/\d+\s*(?:=|~|->|is|\()\s*~?(?=[\d.]+(?![\d/])))", "");
}

double percentage_in(const std::string& word) {
  if (word == kContradiction) return std::nan("");
  static const std::regex form(R"((\d{1,9}(?:\.\d{0,20})?|\.\d{1,20})(?:(%)|/([1-9]\d{0,8}))?\.?)");
  std::smatch match;
  if (!std::regex_match(word, match, form)) throw Unreadable(quoted_answer(word) + " is no percentage");
  const double value = std::stod(match[1]);
  if (match[3].matched) return 100 * value / std::stod(match[3]);
  constexpr double kDaysOfOldestDate = 30'000;
  if (value > kDaysOfOldestDate)
    throw Unreadable(quoted_answer(word) + " may be a fraction that a spreadsheet took for a date");
  // A spreadsheet may save 80% as 0.8.
  return !match[2].matched && value <= 1 ? 100 * value : value;
}

/// The numbers of an answer, each with the words since the one before.
std::vector<std::pair<std::string, std::string>> labelled_numbers(const std::string& text) {
  std::vector<std::pair<std::string, std::string>> numbers;
  std::string label;
  for (const std::string& word : pieces_of(text, " \t\n,;:=()[]")) {
    const bool is_number =
        std::isdigit(static_cast<unsigned char>(word[word.size() > 1 && word[0] == '.' ? 1 : 0])) != 0;
    if (is_number) {
      numbers.emplace_back(std::exchange(label, ""), word);
    } else {
      label += word + ' ';
    }
  }
  return numbers;
}

std::string plain_words(const std::string& words) {
  return boost::join(pieces_of(replaced(boost::to_lower_copy(words), "[<>=&|+*]+|!=", " $& "), " \t\n`().:,"),
                     " ");
}

std::optional<std::size_t> option_by_text(const std::string& text, const std::vector<std::string>& options) {
  const std::string typed = plain_words(text);
  std::vector<std::size_t> fitting;
  for (std::size_t index = 0; index < options.size(); ++index) {
    const std::string letter(1, static_cast<char>('a' + index));
    const std::string option = plain_words(options[index]);
    if (typed == letter) return index;
    const auto is_start = [&](const std::string& whole) { return (whole + " ").starts_with(typed + " "); };
    if (is_start(option) || is_start(fmt::format("{} {}", letter, option)) ||
        is_start(replaced(option, "^the ", "")) || (typed + " ").starts_with(option + " suite "))
      fitting.push_back(index);
  }
  return fitting.size() == 1 ? std::optional(fitting.front()) : std::nullopt;
}

}  // namespace

Pieces pieces_of(const std::string& text, const char* separators) {
  Pieces pieces;
  boost::split(pieces, text, boost::is_any_of(separators));
  std::erase_if(pieces, [](const std::string& piece) { return boost::trim_copy(piece).empty(); });
  return pieces;
}

std::string replaced(const std::string& text, const std::string& pattern, const char* replacement) {
  return std::regex_replace(text, std::regex(pattern, std::regex::icase), replacement);
}

std::string quoted_answer(std::string_view text) {
  constexpr std::size_t kShown = 30;
  std::string shown(text.substr(0, kShown));
  std::ranges::replace_if(shown, boost::is_space(), ' ');
  std::ranges::replace_if(
      shown, [](char letter) { return letter < ' ' || letter > '~' || letter == '`'; }, '?');
  return fmt::format("`{}{}`", shown, text.size() > kShown ? "..." : "");
}

std::string bare_answer(std::string text) {
  // What spreadsheets and word processors make of a space, a minus, dashes, quotes, an arrow and three dots.
  for (const auto& [fancy, simple] : {std::pair{"\u00A0", " "},
                                      {"\u2212", "-"},
                                      {"\u2013", "-"},
                                      {"\u2014", "--"},
                                      {"\u2019", "'"},
                                      {"\u201C", ""},
                                      {"\u201D", ""},
                                      {"\u2192", "->"},
                                      {"\u2248", "="},
                                      {"`", ""},
                                      {"\"", ""}})
    boost::replace_all(text, fancy, simple);
  text = replaced(text, R"(^\s*'?(?:(?:my |the )?answer(?: is)?\b\s*:?|i think(?: it'?s| it is)?\b)\s*)", "");
  std::smatch reason;
  if (std::regex_search(text, reason,
                        std::regex(R"([\s,;:(-]+(because|since|as the|as it)\b)", std::regex::icase)) &&
      reason.position() > 0)
    text = reason.prefix();
  if (boost::trim_copy(text).starts_with('\'')) boost::trim_if(text, boost::is_any_of(" \t\n'"));
  boost::trim(text);
  return boost::trim_right_copy_if(text, boost::is_any_of(" \t\n.!"));
}

std::string without_heading(const std::string& text) {
  const std::string counted = R"(\d+ (?:[a-z]+[ -]){0,2}(?:pairs|paths|tests|rows))";
  return replaced(
      text,
      fmt::format(
          R"(^(?:tr|results?|column|(?:test )?suite|(?:[a-z]+[ -])?(?:pairs|paths|tests)|{0})\s*[:=]|\(\s*{0}\s*\)$)",
          counted),
      "");
}

std::vector<std::optional<double>> read_percentages(const std::string& text,
                                                    const std::vector<std::string>& names) {
  std::string tight = replaced(boost::to_lower_copy(text), R"(\s*(%|per ?cent\b))", "%");
  tight = replaced(tight, R"((\d)\s*(?:/|(?:out )?of\b)\s*(?=\d))", "$1/");
  tight = without_fractions(tight);
  tight = replaced(tight, R"([\d.]+\s*=\s*(?=[\d.,]+%))", "");
  tight = replaced(replaced(tight, R"(%\s*(?:\(|=)\s*\d+/\d+)", "%"), "~", "");
  auto numbers = labelled_numbers(tight);
  if (numbers.size() != names.size()) {
    auto with_commas = labelled_numbers(replaced(tight, R"((\d),(?=\d))", "$1."));
    if (numbers.size() > names.size()) numbers = std::move(with_commas);
  }
  if (numbers.empty() || numbers.size() > names.size())
    throw Unreadable(
        fmt::format("it needs {} number{}, and no other", names.size(), names.size() == 1 ? "" : "s"));

  std::vector<std::size_t> places;
  for (const auto& number : numbers)
    places.push_back(std::ranges::find_if(names,
                                          [&](const std::string& name) {
                                            return boost::contains(number.first, name.substr(0, 4));
                                          }) -
                     names.begin());
  const bool is_labelled = std::set(places.begin(), places.end()).size() == places.size() &&
                           std::ranges::max(places) < names.size();
  std::vector<std::optional<double>> values(names.size());
  for (std::size_t index = 0; index < numbers.size(); ++index)
    values[is_labelled ? places[index] : index] = percentage_in(numbers[index].second);
  return values;
}

std::size_t read_choice(const std::string& text, const std::vector<std::string>& options) {
  const std::string typed = replaced(text, R"(^(?:it'?s|it is|option|choice|letter)\s+)", "");
  for (const std::string& form : {typed, replaced(typed, R"(^(an?|the)\s+)", "")}) {
    if (const std::optional<std::size_t> index = option_by_text(form, options)) return *index;
  }
  // A letter with a remark after it, but not two letters.
  const char last = static_cast<char>('A' + options.size() - 1);
  const std::regex leading(fmt::format(R"(^\(?([A-{}])\s*[-).,:;(])", last), std::regex::icase);
  const std::regex second(fmt::format(R"(^\W*(or |and |maybe )*\(?[A-{}]\)?\s*($|[,;/]))", last),
                          std::regex::icase);
  std::smatch match;
  if (std::regex_search(typed, match, leading) && !std::regex_search(match.suffix().str(), second)) {
    const std::size_t index = std::toupper(static_cast<unsigned char>(match.str(1)[0])) - 'A';
    const auto named = std::ranges::find(options, plain_words(match.suffix()), plain_words);
    if (named != options.end() && named - options.begin() != static_cast<std::ptrdiff_t>(index))
      throw Unreadable(quoted_answer(text) + " has the letter of one option and the text of another");
    return index;
  }
  throw Unreadable(fmt::format("{} is not one letter from A to {}", quoted_answer(text), last));
}

std::string read_formula(const std::string& text, const std::vector<std::string>& names) {
  const std::string name = boost::to_lower_copy(fmt::format(R"(\b({})\b)", fmt::join(names, "|")));
  std::string formula = replaced(boost::to_lower_copy(text), R"(^.*\b(when|whenever|iff?)\b)", "");
  std::smatch head;
  if (std::regex_search(formula, head, std::regex(R"(^\s*([\w()]+)\s*=(?!=))")) &&
      !std::regex_match(head.str(1), std::regex(name)))
    formula = head.suffix();
  formula = replaced(formula, fmt::format(R"(neither\s+{0}\s+nor\s+{0})", name), "(!$1 && !$2)");
  formula =
      replaced(formula, fmt::format(R"((?:both\s+)?{0}\s+and\s+{0}\s+are\s+(?:both\s+)?(true|false))", name),
               "($1 is $3 && $2 is $3)");
  formula = replaced(formula, R"((=\s*(?:true|false|[tf10]))\s*,\s*(?!\s|and\b|or\b))", "$1 && ");
  formula = replaced(formula, R"('\s*(?=\w+'|\w+\s*$))", "' && ");
  formula = replaced(formula, name + R"(\s*(?:==?|is\b)\s*(?:true|t|1)\b)", "$1");
  formula = replaced(formula, name + R"(\s*(?:(?:==?|is\b)\s*(?:false|f|0|not true)\b|'))", "!$1");
  formula = replaced(replaced(formula, R"(\+|\\/)", " || "), R"(\*|·|/\\)", " && ");
  return replaced(replaced(formula, "~", "!"), R"(,\s*(?=and\b|or\b)|;\s*$)", " ");
}

}  // namespace logicov::teaching
