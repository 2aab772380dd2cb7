// A file of tests in pieces which, put together, are its text again.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "emit/tests/test_text.h"

namespace logicov::project {

struct WrittenStatement {
  std::string lead;  ///< The space and the comments before it.
  std::string code;
};

struct WrittenTest {
  std::string before;  ///< The code between it and the test before.
  std::string lead;    ///< The space and the comments after that.
  std::string head;
  std::string opening;  ///< Up to and with the brace.
  std::vector<WrittenStatement> statements;
  std::string closing;
  std::string name;
  bool is_conditional = false;  ///< It stands in an `#if`.

  /// From its lead on.
  [[nodiscard]] std::string text() const;
  /// The lines of the comments in it and above it, without their markers. Those that name
  /// an argument, as `/*size=*/` does, are left out.
  [[nodiscard]] std::vector<std::string> comments() const;
};

struct TestFile {
  std::vector<WrittenTest> tests;
  std::string rest;

  [[nodiscard]] std::string text() const;
};

/// `text` has no carriage returns. Throws `InputError`, which names `file`, for a test that does not end.
TestFile read_tests(const std::string& file, std::string_view text);

WrittenTest written(const emit::TestText& test);

/// Positions in a text.
struct NamespacePlace {
  std::size_t keyword = 0;
  std::size_t opening = 0;
  std::size_t closing = 0;  ///< The length of the text if the namespace is not closed in it.
};

/// Where `text` first opens the namespace.
std::optional<NamespacePlace> find_namespace(std::string_view text, std::string_view name);

}  // namespace logicov::project
