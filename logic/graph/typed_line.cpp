#include "logic/graph/typed_line.h"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

namespace logicov::logic {

TypedLine::TypedLine(std::string text) {
  constexpr std::string_view kBlanks = " \t\r\n\"'";
  constexpr std::string_view kMarks = ",;:|=->()[]{}";
  // A byte order mark, a no-break space, an arrow and a dash.
  for (const char* blank : {"\xEF\xBB\xBF", "\xC2\xA0"}) boost::replace_all(text, blank, " ");
  for (const char* arrow : {"\xE2\x86\x92", "\xE2\x80\x93", "=", ">"}) boost::replace_all(text, arrow, "-");

  std::string gap;
  for (bool is_in_name = false; const char letter : text) {
    const bool is_mark = kMarks.find(letter) != std::string_view::npos;
    if (is_mark || kBlanks.find(letter) != std::string_view::npos) {
      if (is_mark && !gap.ends_with(letter)) gap += letter;
      is_in_name = false;
      continue;
    }
    if (!is_in_name && !names_.empty()) gaps_.push_back(gap);
    if (!is_in_name) names_.emplace_back();
    names_.back() += letter;
    gap.clear();
    is_in_name = true;
  }
}

bool TypedLine::has_arrow() const {
  return !gaps_.empty() && gaps_.front() == "-";
}

bool TypedLine::starts_pair(std::size_t index) const {
  if (index == 0 || index >= gaps_.size()) return false;
  const bool is_closed = index + 1 == gaps_.size() || gaps_[index + 1].starts_with(')');
  return gaps_[index] == "-" ||
         (gaps_[index - 1].ends_with('(') && gaps_[index].find(')') == std::string::npos && is_closed);
}

std::optional<std::vector<std::vector<std::string>>> TypedLine::chains() const {
  // A set, as in `N = {1}`, is no edge.
  if (gaps_.empty() || gaps_.front().find('{') != std::string::npos) return std::nullopt;
  std::vector<std::vector<std::string>> chains{{names_.front()}};
  for (std::size_t index = 0; index < gaps_.size(); ++index) {
    // Nor is what stands in brackets after one, as a label does.
    if (gaps_[index].find_first_of("([") != std::string::npos &&
        gaps_[index].find_first_of(")]") == std::string::npos)
      return std::nullopt;
    if (gaps_[index] != gaps_.front()) chains.emplace_back();
    chains.back().push_back(names_[index + 1]);
  }
  if (std::ranges::any_of(chains, [](const auto& chain) { return chain.size() < 2; })) return std::nullopt;
  return chains;
}

}  // namespace logicov::logic
