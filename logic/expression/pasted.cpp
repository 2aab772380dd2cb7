// Finds the condition in a line of C, C++ or Java, or of a slide.
#include <fmt/format.h>

#include <boost/algorithm/string.hpp>
#include <regex>

#include "logic/expression/sum_of_products.h"
#include "logic/expression/syntax.h"
#include "model/error.h"

namespace logicov::logic {
namespace {

/// The patterns look only at the start of a text, since their matcher needs stack for each character.
std::optional<std::smatch> head_of(const std::string& text, const char* pattern) {
  constexpr std::ptrdiff_t kMaxHead = 200;
  std::smatch match;
  const auto end = text.begin() + std::min(std::ssize(text), kMaxHead);
  return std::regex_search(text.begin(), end, match, std::regex(pattern),
                           std::regex_constants::match_continuous)
             ? std::optional(match)
             : std::nullopt;
}

/// The parts between the semicolons of the parenthesis that opens at `start`, and what follows it. None if it
/// is not closed.
std::vector<std::string> parts_from(const std::string& text, std::size_t start) {
  std::vector<std::string> parts(1);
  char quote = 0;
  for (std::size_t at = start + 1, depth = 1; at < text.size(); ++at) {
    const char letter = text[at];
    if (quote == 0) depth += letter == '(' ? 1 : letter == ')' ? -1 : 0;
    if (depth == 0) {
      parts.push_back(text.substr(at + 1));
      return parts;
    }
    quote == 0 && letter == ';' ? static_cast<void>(parts.emplace_back()) : parts.back().push_back(letter);
    if (quote != 0 && letter == '\\' && at + 1 < text.size()) {
      parts.back() += text[++at];
    } else if (letter == '"' || letter == '\'') {
      quote = quote == 0 ? letter : quote == letter ? '\0' : quote;
    }
  }
  return {};
}

std::string without_keyword(const std::string& text) {
  if (const auto match = head_of(text, R"((?:\}\s*)?(?:else\s+)?(if|while|for|assert)\s*\()")) {
    const std::vector<std::string> parts = parts_from(text, match->length() - 1);
    const bool is_loop = match->str(1) == "for";
    if (!parts.empty() && head_of(parts.back(), R"(.*\belse\s+if\s*\()"))
      throw InputError("this has several conditions; give one `if` at a time");
    // In `if (a) && b`, the parenthesis is part of the condition.
    if (parts.size() == (is_loop ? 4 : 2) && !head_of(parts.back(), R"(\s*(&&|\|\||and\b|or\b|[<>=!&|^]))"))
      return parts[is_loop ? 1 : 0];
  }
  const auto match = head_of(text, R"((?:\}\s*)?(?:else\s+)?(if|elif|while|return|assert)\b\s*(?=[\w(!*]))");
  if (!match || head_of(text.substr(match->length()), R"((and|or|xor)\b)")) return text;
  std::string rest = boost::trim_right_copy_if(text.substr(match->length()), boost::is_any_of(" :{"));
  return rest.ends_with(" then") ? rest.erase(rest.rfind(' ')) : rest;
}

std::string without_target(const std::string& text, bool is_statement) {
  const auto match = head_of(
      text,
      R"(((?:(?:const|final|bool|boolean|_Bool|int|auto|var)\s+)*)([A-Za-z_]\w*)(?:\([\w, ]*\))?\s*:?=(?![=>])\s*)");
  if (!match) return text;
  const std::string target = match->str(2);
  std::string value = text.substr(match->length());
  std::vector<std::string> names;
  boost::split(names, value, !(boost::is_alnum() || boost::is_any_of("_")));
  const bool may_compare = head_of(value, R"([-+]?[\d'.]|(true|false|null|NULL)\b)") || names.size() == 1 ||
                           std::ranges::count(names, target) != 0;
  if (is_statement || match->length(1) != 0 || !may_compare) return value;
  throw InputError(
      fmt::format("this '=' may assign or compare. If `{0}` only gets the result, leave out `{0} =`; to "
                  "compare, write '=='",
                  target));
}

}  // namespace

Syntax parse_pasted(std::string_view text, bool has_declarations) {
  std::string condition = boost::trim_copy(std::string(text));
  boost::replace_all(condition, "\u00A0", " ");
  if (const std::size_t comment = condition.find("//");
      comment != std::string::npos && condition.find_first_of("\"\n") == std::string::npos)
    condition = boost::trim_copy(condition.substr(0, comment));
  const bool is_statement = condition.ends_with(';');
  boost::trim_right_if(condition, boost::is_any_of("; "));
  const std::string bare = without_keyword(condition);
  if (bare != condition) return parse_expression(bare);
  condition = without_target(condition, is_statement);
  if (std::optional<Syntax> sum = has_declarations ? std::nullopt : parse_sum_of_products(condition))
    return *std::move(sum);
  return parse_expression(condition);
}

}  // namespace logicov::logic
