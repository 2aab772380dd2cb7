#include "project/keeping/test_file.h"

#include <array>

#include <fmt/format.h>
#include <boost/algorithm/string.hpp>

#include "emit/tests/printers/printer.h"
#include "model/error.h"
#include "project/keeping/comments.h"
#include "project/keeping/tokens.h"

namespace logicov::project {
namespace {

using Tokens = std::span<const std::string_view>;

/// Hands a text out piece by piece.
class Cutter {
 public:
  explicit Cutter(std::string_view text) : next_(text.begin()) {}
  std::string up_to(const char* end) { return {std::exchange(next_, end), end}; }

 private:
  const char* next_;
};

/// The position of the last token of the statement that starts at `first`.
std::size_t end_of_statement(Tokens body, std::size_t first) {
  constexpr std::array kBlockStarts{"{", "if", "for", "while", "switch", "try", "SECTION"};
  if (body[first].starts_with('#')) return first;
  const bool ends_at_brace = std::ranges::count(kBlockStarts, body[first]) != 0;
  std::size_t at = closing_of(body, first);
  for (; at + 1 < body.size(); at = closing_of(body, at + 1)) {
    const bool goes_on = body[at + 1] == "else" || body[at + 1] == "catch";
    if (!goes_on && (body[at] == ";" || (ends_at_brace && body[at] == "}"))) break;
  }
  return std::min(at, body.size() - 1);
}

/// Unity's are functions: `void test_Suite_Name(void) {`.
bool starts_unity_test(Tokens tokens) {
  return tokens.size() > 5 && tokens[0] == "void" && tokens[1].starts_with("test_") && tokens[2] == "(" &&
         tokens[3] == "void" && tokens[5] == "{";
}

std::string name_in(Tokens head) {
  if (head[0] == "void")
    return boost::replace_first_copy(std::string(head[1].substr(head[1].find('_') + 1)), "_", ".");
  // A formatter may have split a long name into several literals.
  std::string name;
  for (const std::string_view token : head) {
    if (token.starts_with('"')) {
      name += token.substr(1, token.size() - 2);
    } else if (!name.empty()) {
      return name;
    }
  }
  return fmt::format("{}.{}", head[2], head[head.size() - 2]);
}

}  // namespace

std::string WrittenTest::text() const {
  std::string all = lead + head + opening;
  for (const WrittenStatement& statement : statements) all += statement.lead + statement.code;
  return all + closing;
}

std::vector<std::string> WrittenTest::comments() const {
  std::vector<std::string> lines = comment_lines_in(text());
  std::erase_if(lines, [](const std::string& line) {
    return line.ends_with('=') && line.find(' ') == std::string::npos;
  });
  return lines;
}

std::string TestFile::text() const {
  std::string all;
  for (const WrittenTest& test : tests) all += test.before + test.text();
  return all + rest;
}

TestFile read_tests(const std::string& file, std::string_view text) {
  static const std::vector<std::string> kTestMacros =
      emit::of_all_frameworks(&emit::FrameworkTraits::test_macros);
  const std::vector<std::string_view> all = cpp_tokens(text);
  const Tokens tokens = all;
  TestFile result;
  Cutter cutter(text);
  int conditions = 0;
  for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
    const std::string directive =
        tokens[at].starts_with('#') ? boost::erase_all_copy(std::string(tokens[at]), " ") : "";
    conditions += directive.starts_with("#if") ? 1 : directive.starts_with("#endif") ? -1 : 0;
    const bool is_function = starts_unity_test(tokens.subspan(at));
    if (!is_function && (std::ranges::count(kTestMacros, tokens[at]) == 0 || tokens[at + 1] != "(")) continue;
    const std::size_t open = closing_of(tokens, at + (is_function ? 2 : 1)) + 1;
    const std::size_t close = closing_of(tokens, open);
    if (close >= tokens.size() || tokens[open] != "{" || tokens[close] != "}") {
      throw InputError(fmt::format(
          "{}:{}: the brackets of this test do not match; mend it, or use --force to start afresh", file,
          1 + std::count(text.begin(), tokens[at].begin(), '\n')));
    }
    WrittenTest& test = result.tests.emplace_back(
        WrittenTest{.name = name_in(tokens.subspan(at, open - at)), .is_conditional = conditions > 0});
    test.before = cutter.up_to(at == 0 ? text.begin() : tokens[at - 1].end());
    test.lead = cutter.up_to(tokens[at].begin());
    test.head = cutter.up_to(tokens[open - 1].end());
    test.opening = cutter.up_to(tokens[open].end());
    const Tokens body = tokens.subspan(open + 1, close - open - 1);
    for (std::size_t first = 0; first < body.size();) {
      const std::size_t last = end_of_statement(body, first);
      test.statements.push_back({cutter.up_to(body[first].begin()), cutter.up_to(body[last].end())});
      first = last + 1;
    }
    test.closing = cutter.up_to(tokens[close].end());
    at = close;
  }
  result.rest = cutter.up_to(text.end());
  return result;
}

WrittenTest written(const emit::TestText& test) {
  return read_tests(test.name, '\n' + test.whole()).tests.at(0);
}

std::optional<NamespacePlace> find_namespace(std::string_view text, std::string_view name) {
  const std::vector<std::string_view> tokens = cpp_tokens(text);
  const auto found = std::ranges::search(tokens, std::array<std::string_view, 3>{"namespace", name, "{"});
  if (found.empty()) return std::nullopt;
  const auto offset = [&](std::size_t at) {
    return at < tokens.size() ? static_cast<std::size_t>(tokens[at].begin() - text.begin()) : text.size();
  };
  const std::size_t keyword = found.begin() - tokens.begin();
  return NamespacePlace{offset(keyword), offset(keyword + 2), offset(closing_of(tokens, keyword + 2))};
}

}  // namespace logicov::project
