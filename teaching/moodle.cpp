#include "teaching/moodle.h"

#include <fmt/format.h>

#include <boost/algorithm/string.hpp>

#include "emit/report/markup.h"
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
  } else if (key.scheme == Scheme::numbers) {
    const std::vector<double> values = read_percentages(key.answer, key.items.size());
    for (std::size_t index = 0; index < values.size(); ++index)
      blanks += fmt::format("<p>{}: {{1:NUMERICAL:={}:0.99}} %</p>", key.items[index], values[index]);
  } else {
    for (std::size_t index = 0; index < key.answer.size(); ++index)
      blanks += fmt::format("<p>{}: {{1:MULTICHOICE:{}}}</p>", key.items[index],
                            key.answer[index] == kTrue ? "=T~F" : "T~=F");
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
