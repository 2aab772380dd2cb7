#include "project/keeping/layout.h"

#include <boost/algorithm/string.hpp>
#include <map>

#include "project/keeping/comments.h"
#include "project/keeping/comparison.h"
#include "project/keeping/ledger.h"
#include "project/keeping/test_file.h"

namespace logicov::project {
namespace {

std::string with_plain_line_ends(const std::string& text) {
  return boost::replace_all_copy(text, "\r\n", "\n");
}

/// The lines of `space` from the first comment to the last, with their indentation.
std::string comment_in(const std::string& space) {
  const std::size_t first = space.find("//");
  if (first == std::string::npos) return "";
  const std::size_t start = space.rfind('\n', first) + 1;
  return space.substr(start, space.find('\n', space.rfind("//")) + 1 - start);
}

/// The formatter never gets to break a user's comment or string. It formats a second file, made from the
/// ledger alone, whose pieces then replace those that logicov wrote in the real one.
class SharedFileLayout {
 public:
  SharedFileLayout(const emit::UnitResult& result, const Formatter& formatter)
      : formatter_(formatter),
        stem_(result.stem),
        ledger_(read_ledger(result.stem, result.ledger)),
        file_(read_tests(result.stem, with_plain_line_ends(result.tests))),
        has_returns_(result.tests.find("\r\n") != std::string::npos) {
    for (std::size_t index = 0; index < ledger_.tests.size(); ++index)
      positions_.emplace(ledger_.tests[index].name, index);
  }

  std::string text() && {
    const std::string formatted = with_plain_line_ends(format_ledger());
    const TestFile model = read_tests(stem_, formatted);
    for (WrittenTest& test : file_.tests) {
      if (!is_generated(test)) continue;
      const std::size_t index = positions_.at(test.name);
      replace_pieces(test, ledger_.tests[index], model.tests.at(index));
    }
    replace_comment(file_.tests.empty() ? file_.rest : file_.tests.front().before, ledger_.note,
                    comment_in(formatted.substr(0, formatted.find("\n#include") + 1)));
    std::string text = file_.text();
    if (formatter_.has_users_style())
      text = with_plain_line_ends(formatter_.format_code_in(text, generated_ranges(text)));
    return has_returns_ ? boost::replace_all_copy(text, "\n", "\r\n") : text;
  }

 private:
  [[nodiscard]] bool is_generated(const WrittenTest& test) const {
    return !test.is_conditional && positions_.contains(test.name);
  }

  std::string format_ledger() {
    std::vector<emit::TestText> tests;
    for (const TestLedger::Entry& entry : ledger_.tests)
      tests.push_back({entry.name, entry.comment, entry.head, entry.statements});
    const emit::Framework framework = emit::frameworks().at(ledger_.framework);
    std::string text = formatter_.format(ledger_.note + emit::test_file_head(stem_, framework) +
                                         emit::test_file_body(tests, stem_, framework));
    has_returns_ |= text.find("\r\n") != std::string::npos;
    return text;
  }

  void replace_comment(std::string& space, const std::string& plain, const std::string& formatted) const {
    if (formatter_.has_users_style() || space.find(plain) != std::string::npos)
      space = with_comment_replaced(space, plain, formatted);
  }

  /// Code that is formatted already needs replacing only if it has a string, which may have to be split anew.
  void replace_code(std::string& code, const std::string& plain, const std::string& formatted) const {
    if (code == plain || (formatter_.has_users_style() && plain.find('"') != std::string::npos &&
                          is_same_but_for_layout(code, plain)))
      code = formatted;
  }

  void replace_pieces(WrittenTest& test, const TestLedger::Entry& entry, const WrittenTest& formatted) const {
    replace_comment(test.lead, entry.comment, comment_in(formatted.lead));
    replace_code(test.head, entry.head, formatted.head);
    if (formatted.statements.size() != entry.statements.size()) return;  // The ledger was edited.
    for (WrittenStatement& statement : test.statements) {
      for (std::size_t index = 0; index < entry.statements.size(); ++index)
        replace_code(statement.code, entry.statements[index], formatted.statements[index].code);
    }
  }

  /// The generated tests, and the lines that open and close their namespace. `text` is that of the file.
  [[nodiscard]] std::vector<Formatter::Range> generated_ranges(const std::string& text) const {
    std::vector<Formatter::Range> ranges;
    for (std::size_t end = 0; const WrittenTest& test : file_.tests) {
      const std::size_t begin = end + test.before.size();
      end = begin + test.text().size();
      if (is_generated(test)) ranges.push_back({begin, end});
    }
    if (const std::optional<NamespacePlace> place = find_namespace(text, stem_ + "_unit")) {
      ranges.push_back({place->keyword, place->opening + 1});
      ranges.push_back({place->closing, std::min(text.find('\n', place->closing), text.size())});
    }
    std::ranges::sort(ranges, {}, &Formatter::Range::end);
    return ranges;
  }

  const Formatter& formatter_;
  std::string stem_;
  TestLedger ledger_;
  std::map<std::string, std::size_t> positions_;  ///< In the ledger, by name.
  TestFile file_;
  bool has_returns_;  ///< Lines end in CRLF.
};

}  // namespace

void lay_out_tests(emit::UnitResult& result, const Formatter& formatter) {
  if (result.tests.empty()) return;
  const bool is_new = result.basis.empty();
  result.tests = is_new ? formatter.format(result.tests) : SharedFileLayout(result, formatter).text();
}

}  // namespace logicov::project
