#include "emit/report/html/syntax.h"

#include <clang/Basic/IdentifierTable.h>
#include <clang/Basic/LangOptions.h>
#include <clang/Basic/LangStandard.h>
#include <clang/Lex/Lexer.h>
#include <llvm/TargetParser/Triple.h>

namespace logicov::emit::html {

std::vector<SourceToken> tokens_in(const std::string& source, bool is_cpp) {
  clang::LangOptions language;
  std::vector<std::string> includes;
  clang::LangOptions::setLangDefaults(
      language, is_cpp ? clang::Language::CXX : clang::Language::C, llvm::Triple(), includes,
      is_cpp ? clang::LangStandard::lang_gnucxx20 : clang::LangStandard::lang_gnu17);
  clang::IdentifierTable names(language);
  clang::Lexer lexer(clang::SourceLocation(), language, source.data(), source.data(),
                     source.data() + source.size());
  lexer.SetCommentRetentionState(true);

  std::vector<SourceToken> tokens;
  bool follows_hash = false;
  clang::Token token{};
  for (lexer.LexFromRawLexer(token); token.isNot(clang::tok::eof); lexer.LexFromRawLexer(token)) {
    const auto end = static_cast<std::size_t>(lexer.getBufferLocation() - source.data());
    const bool is_hash = token.is(clang::tok::hash) && token.isAtStartOfLine();
    const bool is_keyword = token.is(clang::tok::raw_identifier) &&
                            names.get(token.getRawIdentifier()).getTokenID() != clang::tok::identifier;
    tokens.push_back({end - token.getLength(), end,
                      token.is(clang::tok::comment) ? Syntax::comment
                      : is_hash || follows_hash     ? Syntax::directive
                      : token.isLiteral()           ? Syntax::literal
                      : is_keyword                  ? Syntax::keyword
                                                    : Syntax::plain});
    follows_hash = is_hash;
  }
  return tokens;
}

}  // namespace logicov::emit::html
