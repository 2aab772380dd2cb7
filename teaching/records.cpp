#include "teaching/records.h"

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <optional>

namespace logicov::teaching {
namespace {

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

}  // namespace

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

}  // namespace logicov::teaching
