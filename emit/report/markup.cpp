#include "emit/report/markup.h"

#include <fmt/format.h>

#include <algorithm>

namespace logicov::emit {

std::string markup_text(std::string_view text) {
  std::string safe;
  for (const char letter : text) {
    if (std::string_view("<>&\"'").find(letter) != std::string_view::npos) {
      safe += fmt::format("&#{};", static_cast<int>(letter));
    } else {
      // XML has no way to write the other control characters.
      safe += static_cast<unsigned char>(letter) >= ' ' || letter == '\t' || letter == '\n' ? letter : ' ';
    }
  }
  return safe;
}

std::string markup_prose(std::string_view text) {
  if (std::ranges::count(text, '`') % 2 != 0) return markup_text(text);
  std::string prose;
  for (bool is_code = false; const char letter : markup_text(text)) {
    is_code ^= letter == '`';
    prose += letter != '`' ? std::string(1, letter) : is_code ? "<code>" : "</code>";
  }
  return prose;
}

std::string markdown_prose(std::string_view text) {
  // Two backticks in a row would be one mark.
  const bool has_code = std::ranges::count(text, '`') % 2 == 0 && text.find("``") == std::string_view::npos;
  std::string prose;
  for (bool is_code = false; const char letter : text) {
    is_code ^= has_code && letter == '`';
    const bool is_mark = std::string_view("\\*_[]<>|#~&$!@`").find(letter) != std::string_view::npos;
    if (is_mark && !is_code && !(has_code && letter == '`')) prose += '\\';
    prose += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
    // GitHub would notify whoever is named after it, escaped or not.
    if (letter == '@' && !is_code) prose += "<!-- -->";
  }
  return prose;
}

}  // namespace logicov::emit
