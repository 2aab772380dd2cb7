#include "project/keeping/tokens.h"

#include <clang/Basic/LangOptions.h>
#include <clang/Format/Format.h>
#include <clang/Lex/Lexer.h>

#include <string>

namespace logicov::project {

std::vector<std::string_view> cpp_tokens(std::string_view text) {
  static const clang::LangOptions kLanguage = clang::format::getFormattingLangOpts();
  const std::string buffer(text);  // The lexer needs a NUL at the end.
  clang::Lexer lexer(clang::SourceLocation(), kLanguage, buffer.data(), buffer.data(),
                     buffer.data() + buffer.size());
  clang::Token token{};
  const auto end_of_token = [&] {
    return static_cast<std::size_t>(lexer.getBufferLocation() - buffer.data());
  };

  std::vector<std::string_view> tokens;
  for (lexer.LexFromRawLexer(token); token.isNot(clang::tok::eof); lexer.LexFromRawLexer(token)) {
    const std::size_t start = end_of_token() - token.getLength();
    if (token.is(clang::tok::hash) && token.isAtStartOfLine()) {
      lexer.setParsingPreprocessorDirective(true);
      while (token.isNot(clang::tok::eod) && token.isNot(clang::tok::eof)) lexer.LexFromRawLexer(token);
    }
    tokens.push_back(text.substr(start, end_of_token() - start));
  }
  return tokens;
}

std::size_t closing_of(std::span<const std::string_view> tokens, std::size_t open) {
  for (int depth = 0; open < tokens.size(); ++open) {
    depth += tokens[open] == "(" || tokens[open] == "{" || tokens[open] == "[" ? 1 : 0;
    depth -= tokens[open] == ")" || tokens[open] == "}" || tokens[open] == "]" ? 1 : 0;
    if (depth <= 0) break;
  }
  return open;
}

}  // namespace logicov::project
