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

}  // namespace logicov::emit
