#include "teaching/answer_file.h"

#include <fmt/format.h>

#include <boost/algorithm/string.hpp>

#include "model/error.h"

namespace logicov::teaching {
namespace {

struct Record {
  std::size_t line = 0;
  std::vector<std::string> cells;
};

/// The cell that starts with the quote at `at`, which is moved past it. There is none if the quote is not
/// closed at the end of a cell, so that a stray one swallows no later row.
std::optional<std::string> quoted_cell(const std::string& text, std::size_t& at, char separator) {
  std::string cell;
  for (std::size_t next = at + 1; next < text.size(); ++next) {
    const bool is_quote = text[next] == '"';
    next += is_quote ? 1 : 0;
    if (!is_quote || text[next] == '"') {
      cell += text[next];
      continue;
    }
    next = std::min(text.find_first_not_of(' ', next), text.size());
    if (next < text.size() && text[next] != separator && text[next] != '\n') break;
    at = next;
    return cell;
  }
  return std::nullopt;
}

std::vector<Record> records_in(const std::string& text, char separator) {
  std::vector<Record> records{{1}};
  std::size_t line = 1;
  for (std::size_t at = 0; at < text.size(); ++at) {
    at = std::min(text.find_first_not_of(' ', at), text.size());
    std::optional<std::string> cell = text[at] == '"' ? quoted_cell(text, at, separator) : std::nullopt;
    if (!cell) {
      const std::size_t end = std::min(text.find_first_of(std::string{separator, '\n'}, at), text.size());
      cell = text.substr(at, end - at);
      at = end;
    }
    line += std::ranges::count(*cell, '\n');
    records.back().cells.push_back(boost::trim_copy(*cell));
    if (text[at] == '\n') records.push_back({++line});
  }
  return records;
}

/// "Q3", "q 3" and "3." are the same.
std::string plain_id(std::string id) {
  boost::to_lower(id);
  std::erase_if(id, boost::is_any_of(" .-_:)\""));
  boost::replace_first(id, "question", "q");
  return !id.empty() && boost::all(id, boost::is_digit()) ? "q" + id : id;
}

bool has_text(const std::string& cell) {
  return !cell.empty();
}

}  // namespace

AnswerFile read_answer_file(const std::string& name, const std::string& text,
                            const std::vector<Sheet>& sheets) {
  std::map<std::string, std::pair<const Sheet*, std::size_t>> places;
  for (const Sheet& sheet : sheets) {
    for (std::size_t index = 0; index < sheet.size(); ++index)
      places[plain_id(sheet[index].id)] = {&sheet, index};
  }
  const auto place_of = [&](const Record& record) {
    const auto first = std::ranges::find_if(record.cells, has_text);
    return first == record.cells.end() ? places.end() : places.find(plain_id(*first));
  };
  const auto known_rows = [&](char separator) {
    return std::ranges::count_if(records_in(text, separator), [&](const Record& record) {
      return record.cells.size() > 1 && place_of(record) != places.end();
    });
  };
  const char separator = std::ranges::max(std::array{',', ';', '\t'}, {}, known_rows);

  AnswerFile file;
  std::optional<std::size_t> column;
  for (const Record& record : records_in(text, separator)) {
    const std::vector<std::string>& cells = record.cells;
    const auto place = place_of(record);
    if (place == places.end()) {
      // Where the titles name further columns, those are no part of the answers.
      const auto title =
          std::ranges::find_if(cells, [](const std::string& cell) { return boost::iequals(cell, "answer"); });
      if (title != cells.end() && std::ranges::count_if(cells, has_text) > 2) column = title - cells.begin();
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
    // An answer that was typed without quotes has been cut at each separator.
    std::vector<std::string> parts(std::ranges::find_if(cells, has_text) + 1, cells.end());
    if (column) parts = {*column < cells.size() ? cells[*column] : ""};
    std::erase(parts, "");
    if (!parts.empty()) file.answers[index].insert(boost::join(parts, separator == ',' ? "," : ";"));
  }
  if (file.sheet == nullptr)
    throw InputError(fmt::format("{}: no row starts with a question such as {}; save the answers as CSV",
                                 name, sheets.front().front().id));
  return file;
}

}  // namespace logicov::teaching
