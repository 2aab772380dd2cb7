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
  if (id.size() > kMaxLength || std::regex_search(id, std::regex(R"(^\W*\d+\W+\d)"))) return "";
  boost::to_lower(id);
  std::erase_if(id, boost::is_any_of(" .-_:)\""));
  boost::replace_first(id, "question", "q");
  return !id.empty() && boost::all(id, boost::is_digit()) ? "q" + id : id;
}

bool has_text(const std::string& cell) {
  return !cell.empty();
}

/// Plain text, in which each answer starts with "Q3:" or "3." and may go on over further lines.
std::vector<Record> records_in_prose(const std::string& text) {
  constexpr std::ptrdiff_t kMaxHead = 60;
  const std::regex named(
      R"(\s*((?:v\d+[- ]*)?q(?:uestion)?\s*\d+)(?:\s*\(\d+ points?\))?(?:\s*[:.)=]|\s+-\s|\s|$))",
      std::regex::icase);
  const std::regex numbered(R"(\s*(\d+)\s*(?:[:)]|\.(?!\d)|-\s+(?!\d)))");
  const std::vector<std::string> lines = lines_in(text);
  std::smatch match;
  const auto starts_with = [&](const std::string& line, const std::regex& head) {
    return std::regex_search(line.begin(), line.begin() + std::min(std::ssize(line), kMaxHead), match, head,
                             std::regex_constants::match_continuous);
  };
  const bool has_names =
      std::ranges::any_of(lines, [&](const std::string& line) { return starts_with(line, named); });
  std::vector<Record> records;
  bool is_open = false;
  // The numbers of the last question, and of the last item of a list in its answer.
  unsigned long question = 0;
  unsigned long item = 0;
  const auto last_number = [&] {
    const std::string id = match.str(1);
    return std::strtoul(id.substr(id.find_last_not_of("0123456789") + 1).c_str(), nullptr, 10);
  };
  const auto starts_question = [&](const std::string& line) {
    if (starts_with(line, named)) return true;
    if (!starts_with(line, numbered)) return false;
    const unsigned long number = last_number();
    const bool is_item = is_open && number == item + 1 && (item != 0 || records.back().cells.back().empty());
    if (is_item && (has_names || number != question + 1)) {
      ++item;
      return false;
    }
    return !has_names || (question != 0 && number == question + 1 &&
                          line.find_first_of("0123456789", match.length()) == std::string::npos);
  };
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const std::string line = boost::trim_copy(lines[index]);
    if (starts_question(line)) {
      question = last_number();
      item = 0;
      records.push_back({index + 1, {match.str(1), boost::trim_copy(line.substr(match.length()))}});
      is_open = true;
    } else if (line.empty()) {
      is_open = is_open && records.back().cells.back().empty();
    } else if (is_open) {
      std::string& answer = records.back().cells.back();
      answer += (answer.empty() ? "" : "\n") + line;
    } else {
      records.push_back({index + 1, {line}});
    }
  }
  return records;
}

/// "v2" for a row that says "Variant 2".
std::string variant_in(const Record& record) {
  std::smatch match;
  const std::string text = boost::join(record.cells, " ").substr(0, 200);
  return std::regex_search(text, match, std::regex(R"(variant\W*0*(\d+))", std::regex::icase))
             ? 'v' + match.str(1)
             : "";
}

/// Where the titles put the answers before the questions, the two columns change places.
void put_questions_first(std::vector<Record>& records) {
  std::optional<std::pair<std::size_t, std::size_t>> columns;
  for (Record& record : records) {
    std::vector<std::string>& cells = record.cells;
    const auto column_of = [&](const char* title) -> std::size_t {
      return std::ranges::find_if(cells,
                                  [&](const std::string& cell) { return boost::iequals(cell, title); }) -
             cells.begin();
    };
    if (column_of("answer") < column_of("question") && column_of("question") < cells.size())
      columns = {column_of("answer"), column_of("question")};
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
    if (first != cells.end() && !answers.empty() && answers.back().last_line + 1 == record.line &&
        first - cells.begin() > answers.back().id_column && !text_from(first).empty() &&
        continues_list(text_from(first))) {
      answers.back().text += (answers.back().text.empty() ? "" : "\n") + text_from(first);
      answers.back().last_line = record.line;
      continue;
    }
    const auto place = place_of(record);
    if (place == places.end()) {
      // Where the titles name further columns, those are no part of the answers.
      const auto title =
          std::ranges::find_if(cells, [](const std::string& cell) { return boost::iequals(cell, "answer"); });
      if (title != cells.end() && std::ranges::count_if(cells, has_text) > 2) {
        column = title - cells.begin();
        titles = cells.rend() - std::ranges::find_if(cells.rbegin(), cells.rend(), has_text);
      }
      if (title == cells.end() && file.sheet != nullptr && std::ranges::any_of(cells, has_text))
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
