// The records of answers that were typed as running text.
#include <algorithm>
#include <boost/algorithm/string/trim.hpp>
#include <regex>

#include "teaching/page.h"
#include "teaching/records.h"

namespace logicov::teaching {

std::vector<Record> records_in_prose(const std::string& text) {
  constexpr std::ptrdiff_t kMaxHead = 60;
  static const std::regex kNamed(
      R"(\s*((?:v\d+[- ]*)?q(?:uestion)?\s*\d+)(?:\s*\(\d+ points?\))?(?:\s*[:.)=]|\s+-\s|\s|$))",
      std::regex::icase);
  static const std::regex kNumbered(R"(\s*(\d+)\s*(?:[:)]|\.(?!\d)|-\s+(?!\d)))");
  const std::vector<std::string> lines = lines_in(text);
  std::smatch match;
  const auto starts_with = [&](const std::string& line, const std::regex& head) {
    return std::regex_search(line.begin(), line.begin() + std::min(std::ssize(line), kMaxHead), match, head,
                             std::regex_constants::match_continuous);
  };
  const bool has_names =
      std::ranges::any_of(lines, [&](const std::string& line) { return starts_with(line, kNamed); });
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
    if (starts_with(line, kNamed)) return true;
    if (!starts_with(line, kNumbered)) return false;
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

}  // namespace logicov::teaching
