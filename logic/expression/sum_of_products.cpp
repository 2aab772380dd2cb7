#include "logic/expression/sum_of_products.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string.hpp>

#include "model/error.h"

namespace logicov::logic {
namespace {

/// Its text has no spaces, `!` for each prefix and `*` for each sign of a product.
class ProductParser {
 public:
  explicit ProductParser(std::string_view text) : rest_(text) {}

  std::optional<Syntax> whole() {
    Syntax syntax = sum();
    return rest_.empty() && is_sound_ ? std::optional(std::move(syntax)) : std::nullopt;
  }

 private:
  bool take(char letter) {
    if (!rest_.starts_with(letter)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  Syntax sum() {
    Syntax left = product();
    while (take('+')) left = {SyntaxForm::disjunction, "||", {left, product()}};
    return left;
  }

  Syntax product() {
    Syntax left = factor();
    while (is_sound_ && (take('*') || (!rest_.empty() && rest_[0] != '+' && rest_[0] != ')')))
      left = {SyntaxForm::conjunction, "&&", {left, factor()}};
    return left;
  }

  Syntax factor() {
    if (take('!')) return {SyntaxForm::negation, "!", {factor()}};
    Syntax syntax;
    if (take('(')) {
      syntax = sum();
      is_sound_ &= take(')');
    } else if (!rest_.empty() && std::isalpha(static_cast<unsigned char>(rest_[0])) != 0) {
      syntax = {SyntaxForm::name, std::string(1, rest_[0])};
      rest_.remove_prefix(1);
    } else {
      is_sound_ = false;
    }
    while (take('\'')) syntax = {SyntaxForm::negation, "!", {syntax}};
    return syntax;
  }

  std::string_view rest_;
  bool is_sound_ = true;
};

}  // namespace

std::optional<Syntax> parse_sum_of_products(std::string_view text) {
  if (text.size() > kMaxNesting) return std::nullopt;
  std::string plain(text);
  const bool has_algebra_sign =
      boost::contains(plain, "·") || boost::contains(plain, "'") || boost::contains(plain, "’");
  for (const auto& [typed, sign] : {std::pair{"·", "*"}, {"’", "'"}, {"¬", "!"}, {"~", "!"}})
    boost::replace_all(plain, typed, sign);
  std::vector<std::string> words;
  boost::split(words, plain, !boost::is_alpha());
  const auto is_operator = [](const std::string& word) {
    return std::ranges::count(std::array{"and", "or", "not", "xor", "true", "false"},
                              boost::to_lower_copy(word)) != 0;
  };
  std::erase_if(plain, boost::is_space());
  if ((!has_algebra_sign && !boost::contains(plain, "+")) || std::ranges::any_of(words, is_operator))
    return std::nullopt;
  std::optional<Syntax> syntax = ProductParser(plain).whole();
  if (!syntax) return std::nullopt;

  // The letters of a product come in the order of the alphabet, and those of a word hardly ever.
  const bool are_products = std::ranges::all_of(words, [](const std::string& word) {
    return std::ranges::adjacent_find(word, std::greater_equal()) == word.end();
  });
  const bool is_bare_sum = plain.find('!') == std::string::npos &&
                           std::ranges::adjacent_find(plain, [](char left, char right) {
                             return std::string_view("(+*").find(left) == std::string_view::npos &&
                                    std::string_view(")+*").find(right) == std::string_view::npos;
                           }) == plain.end();
  if (has_algebra_sign || (are_products && !is_bare_sum)) return syntax;
  throw InputError(
      fmt::format("this may be a sum of products or a sum of numbers. For the first, write `{}`. For the "
                  "second, write `{} != 0`",
                  grouped(*syntax), plain));
}

}  // namespace logicov::logic
