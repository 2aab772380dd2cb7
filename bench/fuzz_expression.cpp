// A libFuzzer target for the reader of expressions; `fuzz_expression.sh` builds and runs it.
//
// Besides not crashing, the reader must show text that means what was typed, and that is safe to print.
#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "logic/diagrams.h"
#include "logic/expression/question.h"
#include "logic/formula_text.h"
#include "model/error.h"

namespace logicov {
namespace {

/// Diagrams of more clauses would slow the search down.
constexpr std::size_t kMaxComparedClauses = 12;

void require(bool holds, std::string_view claim, std::string_view text) {
  if (holds) return;
  fmt::print(stderr, "not true: {}\n{}\n", claim, text);
  std::abort();
}

bool is_plain(char letter) {
  return letter >= ' ' && letter <= '~' && letter != '`';
}

/// Our own text adds parentheses and operators, so it alone may pass a limit.
std::optional<Syntax> read_back(const std::string& text) {
  require(std::ranges::all_of(text, is_plain), "shown text is printable ASCII without backticks", text);
  try {
    return parse_expression(text);
  } catch (const InputError& error) {
    const std::string_view message = error.what();
    require(message.starts_with("the expression "), "shown text is an expression", message);
    return std::nullopt;
  }
}

void check_syntax(const Syntax& syntax) {
  const std::string shown = grouped(syntax);
  if (const auto again = read_back(shown)) require(*again == syntax, "the grouping reads back", shown);
  const std::string in_c = as_c(syntax);
  if (const auto again = read_back(in_c))
    require(as_c(*again) == grouped(*again), "C has no operators of ours", in_c);
}

/// Formulas are printed as conditions and goals, and users paste those into `--assume` and `--compare`.
void check_formula(const Syntax& syntax) {
  const Question question = pose({syntax}, {});
  if (question.clauses.size() > kMaxComparedClauses) return;
  const std::string shown = text_of(question.predicate.formula, question.clauses);
  const std::optional<Syntax> again = read_back(shown);
  if (!again) return;
  const Question both = pose({.predicate = syntax, .other = again}, {});
  // A clause with `xor` or an arrow inside is respelt in C, and is then another clause.
  if (both.clauses.size() != question.clauses.size()) return;
  Diagrams diagrams;
  require(diagrams.of(both.predicate.formula) == diagrams.of(both.other->formula), "the formula reads back",
          shown);
}

void check_refusal(std::string_view message) {
  const auto is_control = [](unsigned char letter) {
    return (letter < ' ' && letter != '\n') || letter == 127;
  };
  require(std::ranges::none_of(message, is_control), "a refusal has no control characters", message);
  require(message.size() < 600, "a refusal is short", message);
}

}  // namespace
}  // namespace logicov

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace logicov;
  try {
    const Syntax syntax = parse_expression({reinterpret_cast<const char*>(data), size});
    check_syntax(syntax);
    check_formula(syntax);
  } catch (const InputError& error) {
    check_refusal(error.what());
  }
  return 0;
}
