#include "emit/tests/literals.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <limits>

#include <fmt/format.h>

namespace logicov::emit {
namespace {

std::string escaped(unsigned char letter, char quote) {
  constexpr std::string_view kPlain("\n\t\r\\");
  if (const std::size_t at = kPlain.find(static_cast<char>(letter)); at != std::string_view::npos)
    return {'\\', "ntr\\"[at]};
  if (letter == static_cast<unsigned char>(quote)) return {'\\', quote};
  if (letter >= ' ' && letter <= '~') return {static_cast<char>(letter)};
  // Unlike a hexadecimal escape, an octal one cannot run on into the next letter.
  return quote == '"'  ? fmt::format("\\{:03o}", letter)
         : letter == 0 ? "\\0"
                       : fmt::format("\\x{:02x}", letter);
}

std::string real_literal(unsigned width, Word bits, Language language) {
  const long double real = to_real(bits, width);
  const std::string_view sign = std::signbit(real) ? "-" : "";
  if (std::isinf(real)) return fmt::format("{}INFINITY", sign);
  if (std::isnan(real)) {
    if (width > 64 ||
        (bits & ~sign_bit(width)) == from_real(std::numeric_limits<long double>::quiet_NaN(), width))
      return fmt::format("{}NAN", sign);
    const char* const type = width == 32 ? "float" : "double";
    return language == Language::c ? fmt::format("logicov_from_bits({}, uint{}_t, {:#x}u)", type, width, bits)
                                   : fmt::format("logicov::from_bits<{}>({:#x}u)", type, bits);
  }
  std::string text = width == 32   ? fmt::format("{}", static_cast<float>(real))
                     : width == 64 ? fmt::format("{}", static_cast<double>(real))
                                   : fmt::format("{:.21g}", real);
  if (text.find_first_of(".e") == std::string::npos) text += ".0";
  return text + (width == 32 ? "f" : width == 64 ? "" : "L");
}

std::string integer_literal(const Type& type, unsigned width, Word bits, Language language) {
  const SignedWord value = to_signed(bits, width);
  if (width == 32 || width == 64) {
    // Tests in C also run where `int` and `long` are narrower.
    const std::string name = language == Language::c       ? fmt::format("INT{}", width)
                             : width == 32                 ? "INT"
                             : type.name.ends_with("64_t") ? "INT64"
                                                           : "LONG";
    if (type.is_signed && bits == sign_bit(width)) return fmt::format("{}_MIN", name);
    if (type.is_signed && bits == sign_bit(width) - 1) return fmt::format("{}_MAX", name);
    if (!type.is_signed && bits == mask_of(width)) return fmt::format("U{}_MAX", name);
  }
  if (type.is_signed ? to_signed(bits, width) != to_signed(static_cast<Word>(value), 64) ||
                           value == std::numeric_limits<std::int64_t>::min()
                     : bits > mask_of(64)) {
    const Word whole = type.is_signed ? static_cast<Word>(value) : bits;
    return fmt::format(
        fmt::runtime(language == Language::c ? "({})((__uint128_t){:#x}u << 64 | {:#x}u)"
                                             : "static_cast<{}>(__uint128_t{{{:#x}u}} << 64 | {:#x}u)"),
        type.name, whole >> 64U, whole & mask_of(64));
  }
  if (type.is_signed) return fmt::to_string(value);
  // Narrower types are promoted to `int`, so their literals need no suffix.
  const bool looks_like_a_mask = bits > 0xFFFF && bits % 1000 > 1 && bits % 1000 < 999;
  return fmt::format(fmt::runtime(looks_like_a_mask ? "{:#x}{}" : "{}{}"), bits, type.width >= 32 ? "u" : "");
}

}  // namespace

std::string number_literal(const Type& type, unsigned width, Word bits, Language language) {
  if (type.kind == TypeKind::boolean) return bits != 0 ? "true" : "false";
  if (type.kind == TypeKind::floating) return real_literal(width, bits, language);
  if (type.is_character() && width == 8)
    return fmt::format("'{}'", escaped(static_cast<unsigned char>(bits), '\''));
  return integer_literal(type, width, bits, language);
}

std::string string_literal(std::string_view text) {
  std::string literal = "\"";
  for (const char letter : text) {
    // Two question marks could start a trigraph.
    literal += letter == '?' && literal.back() == '?' ? "\\?" : escaped(letter, '"');
  }
  return literal + '"';
}

std::string comment_text(std::string_view text) {
  std::string safe(text);
  std::ranges::replace_if(safe, [](unsigned char letter) { return letter < ' '; }, ' ');
  safe.erase(safe.find_last_not_of(' ') + 1);
  return safe.ends_with('\\') || safe.ends_with("?\?/") ? safe + " ." : safe;
}

std::string camel_case(std::string_view text) {
  using Spelling = std::pair<std::string_view, std::string_view>;
  constexpr auto kOperators = std::to_array<Spelling>({
      {"->", ""},    {"++", "Inc"},  {"--", "Dec"}, {"<<", "Shl"}, {">>", "Shr"}, {"<=", "Le"}, {">=", "Ge"},
      {"==", "Eq"},  {"!=", "Ne"},   {"&&", "And"}, {"||", "Or"},  {"<", "Lt"},   {">", "Gt"},  {"!", "Not"},
      {"+", "Plus"}, {"-", "Minus"}, {"%", "Mod"},  {"/", "Div"},  {"&", "And"},  {"|", "Or"},  {"^", "Xor"},
  });
  constexpr auto kCharacters = std::to_array<Spelling>({
      {"' '", "Space"},       {"'\\0'", "Nul"},        {"'\\n'", "Newline"},    {"'\\r'", "Return"},
      {"'\\t'", "Tab"},       {"'\\\\'", "Backslash"}, {"'\\''", "Apostrophe"}, {"'\"'", "Quote"},
      {"'\\\"'", "Quote"},    {"'/'", "Slash"},        {"','", "Comma"},        {"'.'", "Dot"},
      {"':'", "Colon"},       {"';'", "Semicolon"},    {"'('", "OpenParen"},    {"')'", "CloseParen"},
      {"'['", "OpenBracket"}, {"']'", "CloseBracket"}, {"'{'", "OpenBrace"},    {"'}'", "CloseBrace"},
      {"'*'", "Star"},        {"'?'", "Question"},     {"'#'", "Hash"},         {"'@'", "At"},
      {"'$'", "Dollar"},      {"'%'", "Percent"},      {"'_'", "Underscore"},   {"'='", "Equals"},
      {"'~'", "Tilde"},       {"'!'", "Bang"},         {"'&'", "Ampersand"},    {"'|'", "Bar"},
      {"'^'", "Caret"},
  });
  constexpr std::size_t kMaxLength = 48;
  const auto is_word = [](unsigned char letter) { return letter < 0x80 && std::isalnum(letter) != 0; };
  std::string name;
  while (!text.empty() && name.size() < kMaxLength) {
    const std::size_t length = std::ranges::find_if_not(text, is_word) - text.begin();
    if (const auto* letter = std::ranges::find_if(
            kCharacters, [&](const Spelling& one) { return text.starts_with(one.first); });
        letter != kCharacters.end()) {
      name += letter->second;
      text.remove_prefix(letter->first.size());
      continue;
    }
    if (length == 0) {
      const auto* spelling =
          std::ranges::find_if(kOperators, [&](const Spelling& one) { return text.starts_with(one.first); });
      if (spelling != kOperators.end()) name += spelling->second;
      text.remove_prefix(spelling != kOperators.end() ? spelling->first.size() : 1);
      continue;
    }
    std::string word(text.substr(0, length));
    if (std::ranges::none_of(word, [](char letter) { return std::islower(letter) != 0; })) {
      std::ranges::transform(word, word.begin(), [](char letter) { return std::tolower(letter); });
    }
    word[0] = static_cast<char>(std::toupper(word[0]));
    name += word;
    text.remove_prefix(length);
  }
  return name;
}

}  // namespace logicov::emit
