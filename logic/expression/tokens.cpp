#include "logic/expression/tokens.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

#include "model/error.h"

namespace logicov::logic {
namespace {

using enum Token::Kind;

struct Spelling {
  std::string_view typed;
  Token::Kind kind;
  SyntaxForm form;
  std::string_view text;  ///< Ours, where it differs.
};

/// A spelling comes before any that it starts with.
constexpr auto kSymbols = std::to_array<Spelling>({
    {"<->", infix, SyntaxForm::equivalence},
    {"↔", infix, SyntaxForm::equivalence, "<->"},
    {"⇔", infix, SyntaxForm::equivalence, "<->"},
    {"->", infix, SyntaxForm::implication},
    {"→", infix, SyntaxForm::implication, "->"},
    {"⇒", infix, SyntaxForm::implication, "->"},
    {"?", infix, SyntaxForm::conditional},
    {"||", infix, SyntaxForm::disjunction},
    {"∨", infix, SyntaxForm::disjunction, "||"},
    {"⊕", infix, SyntaxForm::exclusive_or, "xor"},
    {"&&", infix, SyntaxForm::conjunction},
    {"∧", infix, SyntaxForm::conjunction, "&&"},
    {"|", infix, SyntaxForm::bit_or},
    {"^", infix, SyntaxForm::bit_xor},
    {"&", infix, SyntaxForm::bit_and},
    {"¬", prefix, SyntaxForm::negation, "!"},
    {"==", infix, SyntaxForm::equality},
    {"!=", infix, SyntaxForm::equality},
    {"≠", infix, SyntaxForm::equality, "!="},
    {"<<", infix, SyntaxForm::shift},
    {">>", infix, SyntaxForm::shift},
    {"<=", infix, SyntaxForm::relation},
    {"≤", infix, SyntaxForm::relation, "<="},
    {">=", infix, SyntaxForm::relation},
    {"≥", infix, SyntaxForm::relation, ">="},
    {"<", infix, SyntaxForm::relation},
    {">", infix, SyntaxForm::relation},
    {"+", infix, SyntaxForm::sum},
    {"-", infix, SyntaxForm::sum},
    {"*", infix, SyntaxForm::product},
    {"/", infix, SyntaxForm::product},
    {"%", infix, SyntaxForm::product},
    {"!", prefix, SyntaxForm::sign},
    {"~", prefix, SyntaxForm::sign},
    {"(", open},
    {")", close},
    {":", colon},
});

constexpr auto kWords = std::to_array<Spelling>({
    {"or", infix, SyntaxForm::disjunction, "||"},
    {"xor", infix, SyntaxForm::exclusive_or},
    {"and", infix, SyntaxForm::conjunction, "&&"},
    {"not", prefix, SyntaxForm::negation, "!"},
    {"true", operand, SyntaxForm::truth},
    {"false", operand, SyntaxForm::truth},
});

Token token_of(const Spelling& spelling, std::size_t offset) {
  return {spelling.kind, spelling.form, std::string(spelling.text.empty() ? spelling.typed : spelling.text),
          offset};
}

bool is_digit(char letter) {
  return letter >= '0' && letter <= '9';
}

bool is_word_letter(char letter) {
  return letter == '_' || std::isalnum(static_cast<unsigned char>(letter)) != 0;
}

bool is_printable(char letter) {
  return letter >= ' ' && letter <= '~';
}

/// A piece of the user's text that is safe on a terminal and has one column for each character.
std::pair<std::string, std::size_t> shown(std::string_view text) {
  std::pair<std::string, std::size_t> result;
  for (; !text.empty(); ++result.second) {
    const auto* known = std::ranges::find_if(kSymbols, [&](const Spelling& each) {
      return !is_printable(text[0]) && text.starts_with(each.typed);
    });
    if (known != kSymbols.end()) {
      result.first += known->typed;
    } else {
      const bool is_space = std::isspace(static_cast<unsigned char>(text[0])) != 0;
      result.first += is_space ? ' ' : is_printable(text[0]) ? text[0] : '?';
    }
    do text.remove_prefix(1);
    while (!text.empty() && (text[0] & 0xC0) == 0x80);
  }
  return result;
}

}  // namespace

Tokens::Tokens(std::string_view text) : text_(text), next_(scan()) {}

Token Tokens::take() {
  return std::exchange(next_, scan());
}

void Tokens::fail(std::size_t offset, std::string_view cause) const {
  constexpr std::size_t kContext = 48;
  const std::size_t from = offset - std::min(offset, kContext);
  const auto [before, columns] =
      shown((from == 0 ? "" : "...") + std::string(text_.substr(from, offset - from)));
  throw InputError(fmt::format("{}\n  {}{}{}\n  {}^", cause, before,
                               shown(text_.substr(offset, kContext)).first,
                               offset + kContext < text_.size() ? "..." : "", std::string(columns, ' ')));
}

Token Tokens::scan() {
  while (at_ < text_.size() && std::isspace(static_cast<unsigned char>(text_[at_])) != 0) ++at_;
  const std::string_view rest = text_.substr(at_);
  if (rest.empty()) return {.offset = at_};
  if (is_digit(rest[0]) || (rest[0] == '.' && rest.size() > 1 && is_digit(rest[1]))) return number();
  if (is_word_letter(rest[0])) return word();
  return rest[0] == '\'' ? character() : symbol();
}

Token Tokens::word() {
  const std::size_t start = at_;
  std::string lower;
  for (; at_ < text_.size() && is_word_letter(text_[at_]); ++at_) {
    lower += static_cast<char>(std::tolower(static_cast<unsigned char>(text_[at_])));
  }
  const auto* known = std::ranges::find(kWords, lower, &Spelling::typed);
  if (known != kWords.end()) return token_of(*known, start);
  return {operand, SyntaxForm::name, std::string(text_.substr(start, at_ - start)), start};
}

// This takes what C's preprocessor calls a number. Clang judges later whether it is one.
Token Tokens::number() {
  const std::size_t start = at_;
  for (++at_; at_ < text_.size(); ++at_) {
    const bool after_exponent = std::string_view("eEpP").find(text_[at_ - 1]) != std::string_view::npos;
    const bool is_sign = text_[at_] == '+' || text_[at_] == '-';
    if (!is_word_letter(text_[at_]) && text_[at_] != '.' && !(after_exponent && is_sign)) break;
  }
  return {operand, SyntaxForm::literal, std::string(text_.substr(start, at_ - start)), start};
}

Token Tokens::character() {
  const std::size_t start = at_++;
  std::string text = "'";
  for (bool escaped = false; at_ < text_.size() && is_printable(text_[at_]);) {
    const char letter = text_[at_++];
    // Backticks mark code in our own sentences, so a clause holds none.
    text += letter != '`' ? std::string{letter} : escaped ? "140" : "\\140";
    if (letter == '\'' && !escaped) return {operand, SyntaxForm::literal, text, start};
    escaped = letter == '\\' && !escaped;
  }
  fail(start, "this character constant does not end, or is not ASCII");
}

Token Tokens::symbol() {
  const std::string_view rest = text_.substr(at_);
  if (rest.starts_with("++") || rest.starts_with("--")) fail(at_, "a clause cannot change a variable");
  if (rest.starts_with("->") && rest.size() > 2 && is_word_letter(rest[2]) && at_ > 0 &&
      is_word_letter(text_[at_ - 1]))
    fail(at_,
         "this '->' may be a member access or an implication; use a plain name for a member, and spaces "
         "around '->' to imply");
  for (const Spelling& spelling : kSymbols) {
    if (rest.starts_with(spelling.typed))
      return token_of(spelling, std::exchange(at_, at_ + spelling.typed.size()));
  }
  if (rest[0] == '=') fail(at_, "'=' is no operator here; write '==' to compare, or '->' to imply");
  if (rest[0] == '.' || rest[0] == '[') fail(at_, "members and elements are not supported; use a plain name");
  fail(at_, "this character has no meaning in an expression");
}

}  // namespace logicov::logic
