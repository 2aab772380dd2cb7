#include <fmt/format.h>

#include "logic/expression/syntax.h"
#include "logic/expression/tokens.h"

namespace logicov::logic {
namespace {

using Kind = Token::Kind;

SyntaxForm tighter_than(SyntaxForm form) {
  return static_cast<SyntaxForm>(static_cast<int>(form) + 1);
}

/// Precedence climbing. `depth` counts the parentheses, prefixes and right-grouping operators that are open.
class Parser {
 public:
  explicit Parser(std::string_view text) : tokens_(text) {}

  Syntax whole() {
    Syntax syntax = expression(SyntaxForm::equivalence, 0);
    if (tokens_.next().kind == Kind::close) fail("this ')' closes nothing");
    if (tokens_.next().kind != Kind::end) fail("expected an operator");
    return syntax;
  }

 private:
  Syntax expression(SyntaxForm loosest, std::size_t depth) {
    if (depth > kMaxNesting) fail(fmt::format("the expression is nested more than {} deep", kMaxNesting));
    Syntax left = operand(depth);
    while (tokens_.next().kind == Kind::infix && tokens_.next().form >= loosest) {
      Token token = tokens_.take();
      Syntax node{token.form, std::move(token.text)};
      node.operands.push_back(std::move(left));
      if (node.form == SyntaxForm::conditional) {
        node.operands.push_back(expression(SyntaxForm::equivalence, depth + 1));
        expect(Kind::colon, "expected an operator, or the ':' of the '?'");
      }
      const bool groups_right = node.form == SyntaxForm::implication || node.form == SyntaxForm::conditional;
      node.operands.push_back(groups_right ? expression(node.form, depth + 1)
                                           : expression(tighter_than(node.form), depth));
      left = std::move(node);
    }
    return left;
  }

  Syntax operand(std::size_t depth) {
    const Token& next = tokens_.next();
    if (next.kind == Kind::open) {
      tokens_.take();
      Syntax inner = expression(SyntaxForm::equivalence, depth + 1);
      expect(Kind::close, "expected an operator or ')'");
      return inner;
    }
    const bool is_prefix =
        next.kind == Kind::prefix || (next.kind == Kind::infix && next.form == SyntaxForm::sum);
    if (!is_prefix && next.kind != Kind::operand) fail("expected a name, a number or '('");
    if (++operands_ > kMaxOperands) {
      fail(fmt::format("the expression has more than {} operands and prefixes", kMaxOperands));
    }
    Token token = tokens_.take();
    if (!is_prefix) return {token.form, std::move(token.text)};
    Syntax node{token.text == "!" ? SyntaxForm::negation : SyntaxForm::sign, token.text};
    node.operands.push_back(
        expression(token.form == SyntaxForm::negation ? SyntaxForm::negation : SyntaxForm::sign, depth + 1));
    return node;
  }

  void expect(Kind kind, std::string_view cause) {
    if (tokens_.next().kind != kind) fail(cause);
    tokens_.take();
  }

  [[noreturn]] void fail(std::string_view cause) const { tokens_.fail(tokens_.next().offset, cause); }

  Tokens tokens_;
  std::size_t operands_ = 0;
};

}  // namespace

Syntax parse_expression(std::string_view text) {
  return Parser(text).whole();
}

}  // namespace logicov::logic
