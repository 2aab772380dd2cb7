#include "teaching/moodle.h"

#include <fmt/format.h>

#include <boost/algorithm/string.hpp>

#include <fmt/ranges.h>
#include "emit/report/markup.h"
#include "model/row.h"
#include "teaching/reading.h"

namespace logicov::teaching {
namespace {

std::string html_element(std::string_view tag, const std::string& html, std::string_view attributes = "") {
  return fmt::format("<{0}{1} format=\"html\"><text>{2}</text></{0}>\n", tag, attributes,
                     emit::markup_text(html));
}

/// A brace could start one of Moodle's embedded answers.
std::string without_braces(const Page& page) {
  return boost::replace_all_copy(html_fragment(page), "{", "&#123;");
}

// Moodle's importer takes the points of a cloze question from the weights of its gaps, which are whole
// numbers, and ignores `defaultgrade`. So the weights add up to the points.
std::string number_gaps(const Exercise& exercise) {
  const AnswerKey& key = exercise.key;
  const std::vector<std::optional<double>> values = read_percentages(key.answer, key.items);
  std::string gaps;
  for (std::size_t index = 0; index < values.size(); ++index) {
    const std::size_t weight = (exercise.points + values.size() - 1 - index) / values.size();
    gaps += fmt::format("<p>{}: {{{}:NUMERICAL:={}:0.99}} %</p>", key.items[index], weight,
                        values[index].value());
  }
  return gaps;
}

/// One gap, since there are more rows than points. Ticking all rows, or none, earns nothing.
std::string row_gap(const Exercise& exercise) {
  const AnswerKey& key = exercise.key;
  const auto false_rows = std::max<std::ptrdiff_t>(std::ranges::count(key.answer, kFalse), 1);
  std::vector<std::string> options;
  for (std::size_t index = 0; index < key.answer.size(); ++index)
    options.push_back(
        (key.answer[index] == kTrue ? "=" : fmt::format("%-{}%", (99 + false_rows) / false_rows)) +
        key.items[index]);
  return fmt::format("<p>Tick the rows whose result is true: {{{}:MULTIRESPONSE:{}}}</p>", exercise.points,
                     fmt::join(options, "~"));
}

std::string moodle_question(const Exercise& exercise) {
  const AnswerKey& key = exercise.key;
  Page question = exercise.question;
  std::string blanks;
  std::string answers;
  if (key.scheme == Scheme::choice) {
    question.erase(question.end() - static_cast<std::ptrdiff_t>(key.items.size()), question.end());
    answers =
        "<single>true</single><shuffleanswers>0</shuffleanswers><answernumbering>abc</"
        "answernumbering>\n";
    for (std::size_t index = 0; index < key.items.size(); ++index)
      answers += html_element(
          "answer", emit::markup_prose(key.items[index]),
          index == read_choice(key.answer, key.items) ? R"( fraction="100")" : R"( fraction="0")");
  } else {
    blanks = key.scheme == Scheme::numbers ? number_gaps(exercise) : row_gap(exercise);
  }
  return fmt::format(
      "<question type=\"{}\">\n<name><text>{} "
      "{}</text></name>\n{}{}<defaultgrade>{}</defaultgrade>\n{}</question>\n",
      key.scheme == Scheme::choice ? "multichoice" : "cloze", exercise.id, exercise.kind,
      html_element("questiontext", without_braces(question) + blanks),
      html_element("generalfeedback", without_braces(exercise.solution)), exercise.points, answers);
}

}  // namespace

bool moodle_can_mark(const Exercise& exercise) {
  const Scheme scheme = exercise.key.scheme;
  return scheme == Scheme::choice || scheme == Scheme::numbers || scheme == Scheme::letters;
}

std::string moodle_xml(const std::vector<Sheet>& sheets) {
  std::string xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<quiz>\n";
  for (std::size_t place = 0; place < sheets.front().size(); ++place) {
    if (!moodle_can_mark(sheets.front()[place])) continue;
    xml += fmt::format(
        "<question type=\"category\"><category><text>$course$/logicov/Q{}</text></category></question>\n",
        place + 1);
    for (const Sheet& sheet : sheets) xml += moodle_question(sheet[place]);
  }
  return xml + "</quiz>\n";
}

}  // namespace logicov::teaching
