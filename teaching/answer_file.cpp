#include "teaching/answer_file.h"

#include <fmt/format.h>

#include <boost/algorithm/string.hpp>

#include <regex>
#include "model/error.h"
#include "teaching/records.h"

namespace logicov::teaching {
namespace {

/// "Q3", "q 3" and "3." are the same.
std::string plain_id(std::string id) {
  constexpr std::size_t kMaxLength = 60;
  // "1 7" is part of an answer.
  static const std::regex kTwoNumbers(R"(^\W*\d+\W+\d)");
  if (id.size() > kMaxLength || std::regex_search(id, kTwoNumbers)) return "";
  boost::to_lower(id);
  std::erase_if(id, boost::is_any_of(" .-_:)\""));
  boost::replace_first(id, "question", "q");
  return !id.empty() && boost::all(id, boost::is_digit()) ? "q" + id : id;
}

bool has_text(const std::string& cell) {
  return !cell.empty();
}

/// "v2" for a row that says "Variant 2".
std::string variant_in(const Record& record) {
  static const std::regex kVariant(R"(variant\W*0*(\d+))", std::regex::icase);
  std::smatch match;
  const std::string text = boost::join(record.cells, " ").substr(0, 200);
  return std::regex_search(text, match, kVariant) ? 'v' + match.str(1) : "";
}

/// The number of cells if none has that title.
std::size_t column_of(const std::vector<std::string>& cells, const char* title) {
  return std::ranges::find_if(cells, [&](const std::string& cell) { return boost::iequals(cell, title); }) -
         cells.begin();
}

/// Where the titles put the answers before the questions, the two columns change places.
void put_questions_first(std::vector<Record>& records) {
  std::optional<std::pair<std::size_t, std::size_t>> columns;
  for (Record& record : records) {
    std::vector<std::string>& cells = record.cells;
    const std::size_t answer = column_of(cells, "answer");
    const std::size_t question = column_of(cells, "question");
    if (answer < question && question < cells.size()) columns = {answer, question};
    if (columns && columns->second < cells.size()) std::swap(cells[columns->first], cells[columns->second]);
  }
}

/// Whether a cell under an answer looks like a further item of it: a path, a row or a call.
bool continues_list(const std::string& cell) {
  return cell.find_first_not_of("TFtf0123456789 ,;->()[]{}") == std::string::npos || cell.ends_with(')');
}

}  // namespace

AnswerFile read_answer_file(const std::string& name, const std::string& text,
                            const std::vector<Sheet>& sheets) {
  std::map<std::string, std::pair<const Sheet*, std::size_t>> places;
  for (const Sheet& sheet : sheets) {
    for (std::size_t index = 0; index < sheet.size(); ++index)
      places[plain_id(sheet[index].id)] = {&sheet, index};
  }
  std::string variant;  // Where the ids do not have it.
  const auto place_of = [&](const Record& record) {
    const auto first = std::ranges::find_if(record.cells, has_text);
    if (first == record.cells.end()) return places.end();
    const std::string id = plain_id(*first);
    return places.find(id.starts_with('v') ? id : variant + id);
  };
  // Each has what joins the cells of an answer that was cut at its separators.
  std::vector<std::pair<std::vector<Record>, const char*>> readings;
  if (is_zip_file(text)) {
    readings = {{records_in_workbook(name, text), ";"}};
  } else {
    readings = {{records_in(text, ','), ","},
                {records_in(text, ';'), ";"},
                {records_in(text, '\t'), ";"},
                {records_in_prose(text), ""}};
  }
  for (auto& reading : readings) put_questions_first(reading.first);
  for (const Record& record : readings.front().first) {
    if (variant.empty() && sheets.size() > 1) variant = variant_in(record);
  }
  const auto& best = *std::ranges::max_element(readings, {}, [&](const auto& reading) {
    return std::ranges::count_if(reading.first, [&](const Record& record) {
      return record.cells.size() > 1 && place_of(record) != places.end();
    });
  });

  const char* separator = best.second;
  AnswerFile file;
  std::optional<std::size_t> column;
  std::size_t titles = 0;
  struct Answer {
    std::size_t index = 0;
    std::size_t last_line = 0;
    std::ptrdiff_t id_column = 0;
    std::string text;
  };
  std::vector<Answer> answers;
  for (const Record& record : best.first) {
    const std::vector<std::string>& cells = record.cells;
    const auto first = std::ranges::find_if(cells, has_text);
    // An answer that was typed without quotes has been cut at each separator.
    const auto text_from = [&](auto start) {
      std::vector<std::string> parts(start, cells.end());
      if (column && *column < cells.size() &&
          std::ranges::none_of(cells | std::views::drop(titles), has_text)) {
        parts = {cells[*column]};
      } else if (column) {
        parts.assign(cells.begin() + static_cast<std::ptrdiff_t>(std::min(*column, cells.size())),
                     cells.end());
      }
      std::erase(parts, "");
      return boost::join(parts, separator);
    };
    const bool is_below_answer = first != cells.end() && !answers.empty() &&
                                 answers.back().last_line + 1 == record.line &&
                                 first - cells.begin() > answers.back().id_column;
    if (const std::string item = is_below_answer ? text_from(first) : "";
        !item.empty() && continues_list(item)) {
      answers.back().text += (answers.back().text.empty() ? "" : "\n") + item;
      answers.back().last_line = record.line;
      continue;
    }
    const auto place = place_of(record);
    if (place == places.end()) {
      // Where the titles name further columns, those are no part of the answers.
      const std::size_t title = column_of(cells, "answer");
      if (title < cells.size() && std::ranges::count_if(cells, has_text) > 2) {
        column = title;
        titles = cells.rend() - std::ranges::find_if(cells.rbegin(), cells.rend(), has_text);
      }
      if (title == cells.size() && file.sheet != nullptr && std::ranges::any_of(cells, has_text))
        file.warnings.push_back(fmt::format("line {} belongs to no question", record.line));
      continue;
    }
    const auto [sheet, index] = place->second;
    if (file.sheet != nullptr && file.sheet != sheet)
      throw InputError(
          fmt::format("{}:{}: this row is of another variant than those before it", name, record.line));
    file.sheet = sheet;
    file.answers.resize(sheet->size());
    answers.push_back({index, record.line, first - cells.begin(), text_from(first + 1)});
  }
  for (const Answer& answer : answers) {
    if (!answer.text.empty()) file.answers[answer.index].insert(answer.text);
  }
  if (file.sheet == nullptr)
    throw InputError(fmt::format(
        "{}: no row starts with a question such as {}; {}save the answers as CSV, .xlsx or plain text", name,
        sheets.front().front().id,
        sheets.size() > 1 && variant.empty() ? "add a line such as `Variant 2`, or " : ""));
  return file;
}

}  // namespace logicov::teaching
