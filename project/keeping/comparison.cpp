#include "project/keeping/comparison.h"

#include <algorithm>
#include <array>
#include <boost/algorithm/string.hpp>
#include <cctype>

#include "emit/tests/printers/printer.h"
#include "project/keeping/comments.h"
#include "project/keeping/tokens.h"

namespace logicov::project {
namespace {

bool is_word(std::string_view token) {
  const auto letter = static_cast<unsigned char>(token.front());
  return std::isalnum(letter) != 0 || letter == '_' || letter >= 0x80;
}

/// Leaves out the inner pair of `((x))`, and the braces of `for (...) {...}`.
std::vector<std::string_view> without_optional_brackets(std::vector<std::string_view> tokens) {
  std::vector<std::size_t> optional;
  for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
    if (tokens[at + 1] != "(" || (tokens[at] != "(" && tokens[at] != "for")) continue;
    const std::size_t next = closing_of(tokens, at + 1) + 1;
    if (next >= tokens.size()) continue;
    if (tokens[at] == "(" && tokens[next] == ")") optional.insert(optional.end(), {at + 1, next - 1});
    if (tokens[at] == "for" && tokens[next] == "{" && closing_of(tokens, next) < tokens.size())
      optional.insert(optional.end(), {next, closing_of(tokens, next)});
  }
  for (const std::size_t at : optional) tokens[at] = {};
  std::erase(tokens, std::string_view());
  return tokens;
}

std::string normal_form(std::span<const std::string_view> tokens) {
  std::string text;
  std::string qualifiers;
  for (const std::string_view token : tokens) {
    if (token == "const" || token == "volatile") {
      qualifiers += token.front();
    } else if (token.starts_with('"') && text.ends_with("\" ")) {
      text.replace(text.size() - 2, 2, token.substr(1)) += ' ';
    } else if (std::isdigit(static_cast<unsigned char>(token.front())) != 0) {
      text += boost::to_lower_copy(boost::erase_all_copy(std::string(token), "'")) + ' ';
    } else {
      // A directive ends in a line break of either kind.
      text.append(token == ">>" ? "> >" : token.substr(0, token.find_last_not_of("\r\n") + 1)) += ' ';
    }
  }
  std::ranges::sort(qualifiers);
  return text + qualifiers;
}

bool is_assertion(std::span<const std::string_view> tokens) {
  static const std::vector<std::string> kPrefixes =
      emit::of_all_frameworks(&emit::FrameworkTraits::assertion_prefixes);
  return tokens.size() > 3 && tokens[1] == "(" && tokens[0] != "EXPECT_CALL" &&
         std::ranges::any_of(kPrefixes,
                             [&](const std::string& prefix) { return tokens[0].starts_with(prefix); });
}

}  // namespace

std::string essence_of(std::string_view code) {
  return normal_form(without_optional_brackets(cpp_tokens(code)));
}

bool is_same_but_for_layout(std::string_view one, std::string_view other) {
  return one == other ||
         (essence_of(one) == essence_of(other) &&
          boost::join(comment_lines_in(one), " ") == boost::join(comment_lines_in(other), " "));
}

std::string step_of(std::string_view statement) {
  const std::vector<std::string_view> tokens = without_optional_brackets(cpp_tokens(statement));
  if (!is_assertion(tokens)) return normal_form(tokens);
  if (tokens[0].ends_with("_EFFECTS")) return std::string(kEffectsStep);
  constexpr std::array kEnds{",", ")", "==", "!="};
  const auto end_of_operand = [&](std::size_t end) {
    while (end + 1 < tokens.size() && std::ranges::count(kEnds, tokens[end]) == 0)
      end = std::min(closing_of(tokens, end) + 1, tokens.size());
    return end;
  };
  // Unity has the expected value first.
  const bool has_expected_first = tokens[0].starts_with("TEST_ASSERT_EQUAL") || tokens[0].ends_with("_THAN");
  const std::size_t start = has_expected_first ? std::min(end_of_operand(2) + 1, tokens.size()) : 2;
  return normal_form(std::span(tokens).subspan(start, end_of_operand(start) - start));
}

std::string claim_of(std::string_view statement) {
  const std::vector<std::string_view> tokens = without_optional_brackets(cpp_tokens(statement));
  if (!is_assertion(tokens)) return normal_form(tokens);
  const std::size_t end = std::min(closing_of(tokens, 1) + 1, tokens.size());
  return std::string(tokens[0].substr(std::min(tokens[0].find('_'), tokens[0].size()))) +
         normal_form(std::span(tokens).subspan(1, end - 1));
}

std::string with_claim_of(std::string_view fresh, std::string_view edited) {
  const auto claim_in = [](std::string_view statement) {
    const std::vector<std::string_view> tokens = cpp_tokens(statement);
    if (!is_assertion(tokens) || closing_of(tokens, 1) >= tokens.size()) return std::string_view();
    return std::string_view(tokens[0].begin() + std::min(tokens[0].find('_'), tokens[0].size()),
                            tokens[closing_of(tokens, 1)].end());
  };
  const std::string_view old_claim = claim_in(edited);
  if (old_claim.empty() || claim_in(fresh).empty()) return std::string(fresh);
  return std::string(edited).replace(static_cast<std::size_t>(old_claim.data() - edited.data()),
                                     old_claim.size(), claim_in(fresh));
}

bool is_inert(std::string_view statement) {
  // A call that starts with one of these names changes nothing in the unit.
  constexpr std::array kHarmless{"stub",
                                 "std",
                                 "logicov",
                                 "testing",
                                 "Catch",
                                 "sizeof",
                                 "strlen",
                                 "strcmp",
                                 "memcmp",
                                 "Approx",
                                 "logicov_bytes_between",
                                 "__builtin_isnan"};
  constexpr std::array kWrites{"++", "--", "=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>="};
  const std::vector<std::string_view> tokens = cpp_tokens(statement);
  if (!is_assertion(tokens)) return false;
  if (tokens[0].ends_with("_EFFECTS")) return true;
  for (std::size_t at = 2, name = at; at + 1 < tokens.size(); ++at) {
    const std::string_view before = tokens[at - 1];
    if (is_word(tokens[at]) && before != "." && before != "::" && before != "<" && before != "<<") name = at;
    const bool is_call =
        tokens[at] == "(" && (is_word(before) || before == ">" || before == ">>" || before == ")");
    if (std::ranges::count(kWrites, tokens[at]) != 0 ||
        (is_call && std::ranges::count(kHarmless, tokens[name]) == 0))
      return false;
  }
  return true;
}

}  // namespace logicov::project
