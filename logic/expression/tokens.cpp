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
  follows_operand_ = next_.kind == operand || next_.kind == close;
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
  if (rest[0] == '"') return {operand, SyntaxForm::name, bracketed(), text_.size() - rest.size()};
  if (const std::size_t stars = rest.find_first_not_of('*');
      !follows_operand_ && stars != 0 && stars < rest.size() && is_word_letter(rest[stars]) &&
      !is_digit(rest[stars])) {
    at_ += stars;
    return {operand, SyntaxForm::name, std::string(stars, '*') + word().text, text_.size() - rest.size()};
  }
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
  const std::string name(text_.substr(start, at_ - start));
  if (name == "null" || name == "NULL" || name == "nullptr")
    return {operand, SyntaxForm::literal, name, start};
  return {operand, SyntaxForm::name, selectors(name), start};
}

/// Whether the `->` that comes next selects a member. Between two letters it may as well be an implication.
bool Tokens::starts_member(const std::string& base) {
  const std::string_view rest = text_.substr(at_);
  if (!rest.starts_with("->") || rest.size() < 3 || !is_word_letter(rest[2]) || is_digit(rest[2]))
    return false;
  const std::size_t end = std::find_if_not(rest.begin() + 2, rest.end(), is_word_letter) - rest.begin();
  const std::string_view member = rest.substr(2, end - 2);
  const std::string_view after = rest.substr(std::min(rest.find_first_not_of(' ', end), rest.size()));
  const bool is_used_as_value = !after.empty() &&
                                std::string_view("<>=!+*/%[(.").find(after[0]) != std::string_view::npos &&
                                !after.starts_with("<->");
  const bool is_all = after.empty() && text_.find_first_not_of(' ') + base.size() == at_;
  if (((base.size() == 1 && member.size() == 1) || is_all) && !is_used_as_value && !pointers_.contains(base))
    fail(at_, fmt::format("this '->' may be a member access or an implication; write `{0}.{1}` for the "
                          "member, or `{0} -> {1}` to imply",
                          base, member));
  pointers_.insert(base);
  return true;
}

/// `base` with the members, calls and indexes that follow it. Together they are one name.
std::string Tokens::selectors(const std::string& base) {
  std::string name = base;
  const auto add_word = [&](std::size_t sign) {
    const std::size_t end =
        std::find_if_not(text_.begin() + at_ + sign, text_.end(), is_word_letter) - text_.begin();
    name += text_.substr(at_, end - at_);
    at_ = end;
  };
  for (;;) {
    const std::string_view rest = text_.substr(at_);
    const auto leads_to_word = [&](std::string_view sign) {
      return rest.starts_with(sign) && rest.size() > sign.size() && is_word_letter(rest[sign.size()]);
    };
    const std::size_t spaces = std::min(rest.find_first_not_of(' '), rest.size());
    if (leads_to_word(".")) {
      add_word(1);
    } else if (leads_to_word("::") || starts_member(name)) {
      add_word(2);
    } else if (constexpr std::string_view kTest = " instanceof "; leads_to_word(kTest)) {
      add_word(kTest.size());
    } else if (rest.substr(spaces).starts_with('[') || rest.starts_with('(') ||
               (rest.substr(spaces).starts_with('(') && name.size() > 1 && spaces == 1)) {
      at_ += spaces;
      name += bracketed();
    } else {
      return name;
    }
  }
}

/// From a bracket or a quote to its partner. Spaces are made regular, so that equal calls have equal texts.
std::string Tokens::bracketed() {
  const std::size_t start = at_;
  std::string text;
  std::string open;
  do {
    if (at_ == text_.size()) fail(start, "this is not closed");
    const char letter = text_[at_++];
    const bool is_quoted = !open.empty() && (open.back() == '"' || open.back() == '\'');
    if (letter == '`' ||
        (!is_printable(letter) && (is_quoted || std::isspace(static_cast<unsigned char>(letter)) == 0)))
      fail(at_ - 1, "this character has no meaning in an expression");
    if (is_quoted) {
      text += letter;
      if (letter == '\\' && at_ < text_.size() && is_printable(text_[at_]) && text_[at_] != '`')
        text += text_[at_++];
      if (letter == open.back()) open.pop_back();
    } else if (std::isspace(static_cast<unsigned char>(letter)) == 0) {
      const bool is_spaced = at_ >= 2 && text_[at_ - 2] == ' ' && !text.empty() &&
                             is_word_letter(text.back()) && is_word_letter(letter);
      if ((letter == '+' || letter == '-') && text.ends_with(letter))
        fail(at_ - 1, "a clause cannot change a variable");
      text += (is_spaced || text.ends_with(',') ? " " : "") + std::string(1, letter);
      if (std::string_view("([\"'").find(letter) != std::string_view::npos) open += letter;
      if (letter == ')' || letter == ']') open.pop_back();
    }
  } while (!open.empty());
  return text;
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

  for (const Spelling& spelling : kSymbols) {
    if (rest.starts_with(spelling.typed))
      return token_of(spelling, std::exchange(at_, at_ + spelling.typed.size()));
  }
  if (rest[0] == '=') fail(at_, "'=' is no operator here; write '==' to compare, or '->' to imply");
  if (rest[0] == '.' || rest[0] == '[') fail(at_, "a member or an element must follow a name");
  fail(at_, "this character has no meaning in an expression");
}

}  // namespace logicov::logic
