// The file that holds the tests of a unit, in parts that can be compared with what an earlier run wrote.
// Each statement and each sentence of a comment has one line, which a formatter breaks later.
#pragma once

#include <string>
#include <vector>

#include "emit/tests/style.h"
#include "emit/tests/tree/test_case.h"
#include "model/report.h"

namespace logicov::emit {

struct TestText {
  std::string name;
  std::string comment;  ///< Whole lines.
  std::string head;     ///< Up to the brace.
  std::vector<std::string> statements;
  std::size_t set_up = 0;  ///< How many of them come before the blank line.

  /// From the blank line before it to its last line break.
  [[nodiscard]] std::string whole() const;
};

TestText printed(const tree::TestCase& test, Framework framework);
std::vector<TestText> test_texts(const Report& report, Style style);

/// What the file starts with, up to its `#include`.
std::string test_file_note(const Unit& unit, Style style);
std::string test_file_inclusion(const std::string& stem);
/// What stands between the note and the body: the inclusion, and what that needs.
std::string test_file_head(const std::string& stem, Framework framework);
/// What follows that `#include`: the tests, and in C++ the namespace around them.
std::string test_file_body(const std::vector<TestText>& tests, const std::string& stem, Framework framework);

std::string test_file(const Unit& unit, const std::vector<TestText>& tests, const std::string& stem,
                      Style style);

}  // namespace logicov::emit
