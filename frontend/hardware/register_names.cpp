#include "frontend/hardware/register_names.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>
#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

#include "frontend/driver/source_text.h"

namespace logicov::frontend {
namespace {

/// The innermost macro without parameters whose definition gives `token`, through any number of others.
std::string constant_macro_of(const clang::ASTContext& context, clang::SourceLocation token) {
  const clang::SourceManager& sources = context.getSourceManager();
  while (token.isMacroID()) {
    if (sources.isMacroArgExpansion(token)) {
      token = sources.getImmediateSpellingLoc(token);
      continue;
    }
    const clang::CharSourceRange use = sources.getImmediateExpansionRange(token);
    // Pasted tokens are spelled in a scratch buffer, and no macro stands for them alone.
    if (use.getBegin() == use.getEnd() && !sources.isWrittenInScratchSpace(sources.getSpellingLoc(token)))
      return macro_that_gave(context, token).str();
    token = use.getBegin();
  }
  return "";
}

/// The names and numbers in an address or a subscript.
void add_words(const clang::ASTContext& context, const clang::Stmt* code, std::vector<std::string>& words) {
  if (code == nullptr || llvm::isa<clang::UnaryExprOrTypeTraitExpr>(code)) return;
  std::string word = macro_standing_for(context, code->getSourceRange());
  if (!word.empty()) return words.push_back(word);
  if (const auto* number = llvm::dyn_cast<clang::IntegerLiteral>(code)) {
    const std::uint64_t value = number->getValue().getLimitedValue();
    word = constant_macro_of(context, number->getLocation());
    if (word.empty()) word = value < 10 ? fmt::to_string(value) : fmt::format("{:#x}", value);
  } else if (const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(code)) {
    word = name->getNameInfo().getAsString();
  }
  for (const clang::Stmt* part : code->children()) add_words(context, part, words);
  if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(code))
    word = member->getMemberNameInfo().getAsString();
  std::erase_if(word, [](char letter) { return !llvm::isAlnum(letter) && letter != '_'; });
  if (!word.empty()) words.push_back(word);
}

std::string words_in(const clang::ASTContext& context, const clang::Expr& code) {
  constexpr std::size_t kMaxWords = 4;
  std::vector<std::string> words;
  add_words(context, &code, words);
  words.resize(std::min(words.size(), kMaxWords));
  return llvm::join(words, "_");
}

/// Of an object, or of what a pointer points to. Empty for `this`.
std::string name_of_part(const clang::ASTContext& context, const clang::Expr& code) {
  const clang::Expr& bare = *code.IgnoreParenImpCasts();
  if (llvm::isa<clang::CXXThisExpr>(bare)) return "";
  if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(&bare)) {
    const std::string holder = name_of_part(context, *member->getBase());
    const std::string field = member->getMemberNameInfo().getAsString();
    return holder.empty() || field.empty() ? holder + field : holder + '.' + field;
  }
  if (const auto* element = llvm::dyn_cast<clang::ArraySubscriptExpr>(&bare)) {
    const std::string array = name_of_part(context, *element->getBase());
    return element->getIdx()->isEvaluatable(context) ? array + '_' + words_in(context, *element->getIdx())
                                                     : array;
  }
  const auto* unary = llvm::dyn_cast<clang::UnaryOperator>(&bare);
  const auto* cast = llvm::dyn_cast<clang::ExplicitCastExpr>(&bare);
  if (unary != nullptr || cast != nullptr) {
    const std::string macro = constant_macro_of(context, bare.getBeginLoc());
    return !macro.empty()
               ? macro
               : name_of_part(context, unary != nullptr ? *unary->getSubExpr() : *cast->getSubExpr());
  }
  const std::string words = words_in(context, code);
  return words.empty() || llvm::isDigit(words.front()) ? "at_" + words : words;
}

}  // namespace

std::string register_name(const clang::ASTContext& context, const clang::Expr& place) {
  const std::string name = name_of_part(context, place);
  return name.empty() ? "self" : name;
}

}  // namespace logicov::frontend
