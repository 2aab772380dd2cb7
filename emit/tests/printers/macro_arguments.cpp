#include "emit/tests/printers/macro_arguments.h"

namespace logicov::emit {

std::string parenthesised_if_it_has(char separator, const std::string& code) {
  int depth = 0;
  char quote = 0;
  for (std::size_t at = 0; at < code.size(); ++at) {
    const char letter = code[at];
    if (quote != 0) {
      at += letter == '\\' ? 1 : 0;
      if (letter == quote) quote = 0;
    } else if (letter == '"' || letter == '\'') {
      quote = letter;
    } else if (letter == separator && depth == 0) {
      return '(' + code + ')';
    } else {
      depth += static_cast<int>(letter == '(') - static_cast<int>(letter == ')');
    }
  }
  return code;
}

}  // namespace logicov::emit
