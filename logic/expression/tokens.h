#pragma once

#include <string>
#include <string_view>

#include <set>
#include "logic/expression/syntax.h"

namespace logicov::logic {

struct Token {
  enum class Kind { operand, infix, prefix, open, close, colon, end };

  Kind kind = Kind::end;
  SyntaxForm form = SyntaxForm::truth;  ///< Of an operand, or where an operator binds.
  std::string text;
  std::size_t offset = 0;
};

/// Reads the tokens of an expression one at a time, so that a refusal does not wait for the rest.
class Tokens {
 public:
  explicit Tokens(std::string_view text);

  [[nodiscard]] const Token& next() const { return next_; }
  Token take();

  /// Throws `InputError` with `cause`, and the text around `offset` with a caret under it.
  [[noreturn]] void fail(std::size_t offset, std::string_view cause) const;

 private:
  Token scan();
  Token word();
  std::string selectors(const std::string& base);
  std::string bracketed();
  [[nodiscard]] bool starts_member(const std::string& base);
  Token number();
  Token character();
  Token symbol();

  std::string_view text_;
  std::size_t at_ = 0;
  std::set<std::string> pointers_;  ///< The names that have been seen before a member's `->`.
  bool follows_operand_ = false;
  Token next_;
};

}  // namespace logicov::logic
