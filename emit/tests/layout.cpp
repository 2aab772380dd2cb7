#include "emit/tests/layout.h"

#include <cctype>
#include <vector>

#include "emit/tests/literals.h"

namespace logicov::emit {
namespace {

constexpr std::size_t kColumns = 110;

/// The statement in pieces between which a line may end. A long string is closed and reopened.
std::vector<std::string> pieces_of(std::string_view statement) {
  std::vector<std::string> pieces(1);
  char quote = 0;
  for (std::size_t at = 0; at < statement.size(); ++at) {
    const char letter = statement[at];
    const bool is_escape = quote != 0 && letter == '\\';
    if (quote == '"' && letter != '"' && pieces.back().size() > kColumns - 16) {
      pieces.back() += "\" ";
      pieces.emplace_back("\"");
    }
    const std::size_t length = !is_escape ? 1 : quote == '"' && std::isdigit(statement[at + 1]) != 0 ? 4 : 2;
    pieces.back() += statement.substr(at, length);
    at += length - 1;
    if (letter == quote) {
      quote = 0;
    } else if (quote == 0 && (letter == '"' || letter == '\'')) {
      quote = letter;
    } else if (quote == 0 && letter == ' ' && at > 0 &&
               (statement[at - 1] == ',' || statement[at - 1] == ';')) {
      pieces.emplace_back();
    }
  }
  return pieces;
}

}  // namespace

std::string laid_out_statement(std::string_view statement) {
  std::string text;
  std::string line = "  ";
  for (const std::string& piece : pieces_of(statement)) {
    if (line.size() + piece.size() > kColumns && line.find_first_not_of(' ') != std::string::npos) {
      text += line.substr(0, line.size() - 1) + '\n';
      line = "      ";
    }
    line += piece;
  }
  return text + line + '\n';
}

std::string laid_out_comment(std::string_view text) {
  std::string lines;
  while (!text.empty()) {
    const std::size_t space =
        text.size() > kColumns - 3 ? text.rfind(' ', kColumns - 3) : std::string_view::npos;
    lines += "// " + comment_text(text.substr(0, space)) + '\n';
    text.remove_prefix(space == std::string_view::npos ? text.size() : space + 1);
  }
  return lines;
}

}  // namespace logicov::emit
