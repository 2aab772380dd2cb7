// Compares comments by their words, so that it does not matter where a formatter has broken their lines.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace logicov::project {

/// The words of `comments` without the comment markers, and with one space between them.
std::string words_in(std::string_view comments);

/// `words_in` each line of each comment in `code`. Lines without words are left out.
std::vector<std::string> comment_lines_in(std::string_view code);

/// `text` with `fresh` in place of the first `//` lines that have exactly the words of `old`, if it has such.
std::string with_comment_replaced(const std::string& text, std::string_view old, std::string_view fresh);

}  // namespace logicov::project
