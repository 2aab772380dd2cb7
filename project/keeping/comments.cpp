#include "project/keeping/comments.h"

#include <boost/algorithm/string.hpp>

#include "project/keeping/tokens.h"

namespace logicov::project {
namespace {

/// The position after the line break of the line that starts at `start`.
std::size_t next_line(std::string_view text, std::size_t start) {
  return std::min(text.find('\n', start), text.size() - 1) + 1;
}

}  // namespace

std::string words_in(std::string_view comments) {
  std::vector<std::string> words;
  boost::split(words, comments, boost::is_space());
  for (std::string& word : words) {
    if (word.starts_with("//") || word.starts_with("/*")) word.erase(0, word.find_first_not_of("/*!"));
    if (word.ends_with("*/")) word.resize(word.size() - 2);
  }
  std::erase(words, "");
  return boost::join(words, " ");
}

std::vector<std::string> comment_lines_in(std::string_view code) {
  std::vector<std::string> lines;
  const auto add = [&](std::string_view gap) {
    if (gap.find('/') == std::string_view::npos) return;
    for (std::size_t start = 0; start < gap.size(); start = next_line(gap, start))
      lines.push_back(words_in(gap.substr(start, next_line(gap, start) - start)));
  };
  const char* next = code.begin();
  for (const std::string_view token : cpp_tokens(code))
    add({std::exchange(next, token.end()), token.begin()});
  add({next, code.end()});
  std::erase(lines, "");
  return lines;
}

std::string with_comment_replaced(const std::string& text, std::string_view old, std::string_view fresh) {
  const std::string wanted = words_in(old);
  for (std::size_t start = 0; start < text.size(); start = next_line(text, start)) {
    for (std::size_t end = start; end < text.size();) {
      const std::size_t line = std::exchange(end, next_line(text, end));
      if (!boost::trim_left_copy(text.substr(line, end - line)).starts_with("//")) break;
      const std::string words = words_in(std::string_view(text).substr(start, end - start));
      if (words.empty() || !wanted.starts_with(words)) break;
      if (words == wanted) return std::string(text).replace(start, end - start, fresh);
    }
  }
  return text;
}

}  // namespace logicov::project
