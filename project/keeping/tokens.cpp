#include "project/keeping/tokens.h"

#include <algorithm>
#include <array>
#include <cctype>

namespace logicov::project {
namespace {

bool is_word_letter(unsigned char letter) {
  return std::isalnum(letter) != 0 || letter == '_' || letter >= 0x80;
}

std::size_t end_of(std::string_view text, std::string_view closer, std::size_t from) {
  const std::size_t at = text.find(closer, from);
  return at == std::string_view::npos ? text.size() : at + closer.size();
}

/// Up to and with `closer`, where no backslash is before that.
std::size_t escaped_length(std::string_view text, char closer) {
  std::size_t at = 1;
  while (at < text.size() && text[at] != closer && text[at] != '\n')
    at += text.substr(at, 3) == "\\\r\n" ? 3 : text[at] == '\\' ? 2 : 1;
  return std::min(at + 1, text.size());
}

std::size_t token_length(std::string_view text) {
  if (text[0] == '#') return escaped_length(text, '\n');
  if (text[0] == '"' || text[0] == '\'') return escaped_length(text, text[0]);
  if (!is_word_letter(text[0])) return 1;
  std::size_t at = 1;
  while (at < text.size() && (is_word_letter(text[at]) || (std::isdigit(text[0]) != 0 && text[at] == '\'')))
    ++at;
  if (text.substr(at - 1, 2) != "R\"") return at;
  const std::size_t body = end_of(text, "(", at);
  return end_of(text, ')' + std::string(text.substr(at + 1, body - at - 2)) + '"', body);
}

std::string joined_tokens(std::span<const std::string_view> tokens) {
  std::string text;
  for (const std::string_view token : tokens) {
    // A long string is written in pieces.
    if (token.starts_with('"') && text.ends_with("\" ")) {
      text.replace(text.size() - 2, 2, token.substr(1));
    } else {
      text += token;
    }
    text += ' ';
  }
  return text;
}

bool is_assertion(std::span<const std::string_view> tokens) {
  constexpr std::array kStarts{"EXPECT_", "ASSERT_", "CHECK", "REQUIRE"};
  return tokens.size() > 3 && tokens[1] == "(" && tokens[0] != "EXPECT_CALL" &&
         std::ranges::any_of(kStarts, [&](const char* start) { return tokens[0].starts_with(start); });
}

}  // namespace

std::vector<std::string_view> cpp_tokens(std::string_view text) {
  std::vector<std::string_view> tokens;
  while (!text.empty()) {
    if (text.starts_with("//")) {
      text.remove_prefix(end_of(text, "\n", 2));
    } else if (text.starts_with("/*")) {
      text.remove_prefix(end_of(text, "*/", 2));
    } else if (std::isspace(static_cast<unsigned char>(text[0])) != 0) {
      text.remove_prefix(1);
    } else {
      text.remove_prefix(tokens.emplace_back(text.substr(0, token_length(text))).size());
    }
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

std::string essence_of(std::string_view code) {
  return joined_tokens(cpp_tokens(code));
}

std::string step_of(std::string_view statement) {
  const std::vector<std::string_view> tokens = cpp_tokens(statement);
  if (!is_assertion(tokens)) return joined_tokens(tokens);
  const auto ends_it = [&](std::size_t at) {
    return tokens[at] == "," || tokens[at] == ")" ||
           (tokens[at + 1] == "=" && (tokens[at] == "=" || tokens[at] == "!"));
  };
  std::size_t end = 2;
  while (end + 1 < tokens.size() && !ends_it(end)) end = std::min(closing_of(tokens, end) + 1, tokens.size());
  return joined_tokens(std::span(tokens).subspan(2, end - 2));
}

std::string claim_of(std::string_view statement) {
  const std::vector<std::string_view> tokens = cpp_tokens(statement);
  if (!is_assertion(tokens)) return joined_tokens(tokens);
  const std::size_t end = std::min(closing_of(tokens, 1) + 1, tokens.size());
  return std::string(tokens[0].substr(std::min(tokens[0].find('_'), tokens[0].size()))) +
         joined_tokens(std::span(tokens).subspan(1, end - 1));
}

bool is_inert(std::string_view statement) {
  constexpr std::array kOnlookers{"stub",   "std",    "logicov", "testing", "Catch",
                                  "sizeof", "strlen", "strcmp",  "memcmp",  "Approx"};
  const std::vector<std::string_view> tokens = cpp_tokens(statement);
  if (!is_assertion(tokens)) return false;
  for (std::size_t at = 2, name = at; at + 1 < tokens.size(); ++at) {
    if (is_word_letter(tokens[at][0]) && tokens[at - 1] != "." && tokens[at - 1] != ":" &&
        tokens[at - 1] != "<")
      name = at;
    const bool is_call = tokens[at] == "(" && (is_word_letter(tokens[at - 1][0]) || tokens[at - 1] == ">" ||
                                               tokens[at - 1] == ")");
    const bool is_step = (tokens[at] == "+" || tokens[at] == "-") && tokens[at + 1] == tokens[at];
    const bool assigns =
        tokens[at] == "=" && tokens[at + 1] != "=" && tokens[at - 1].find_first_of("=!<>") != 0;
    if (is_step || assigns || (is_call && std::ranges::count(kOnlookers, tokens[name]) == 0)) return false;
  }
  return true;
}

}  // namespace logicov::project
