// Turns the tree of a test into the text for one test framework.
//
//   printer_for(Framework::catch2).print(tree::Assertion{tree::Check::equal, "f(1)", "2"})  // REQUIRE(f(1)
//   == 2);
//
// This class prints the statements that are plain C++. A subclass prints the rest, and says what its
// framework can do. Each statement comes out as one line, however long.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "emit/tests/printers/framework.h"
#include "emit/tests/tree/test_case.h"

namespace logicov::emit {

/// What the rest of logicov needs to know about a framework.
struct FrameworkTraits {
  std::string name;  ///< As `--framework` takes it.
  Language language = Language::cpp;

  bool has_death_tests = false;  ///< A test can expect a call to exit or abort.
  bool has_mocks = false;        ///< Otherwise the methods of an interface are scripted as stubs are.
  bool reports_skips = false;    ///< A skipped test does not count as passed, which `--skeleton` relies on.
  /// The framework's own code may be compiled in the file of tests, and opens file streams there.
  bool opens_streams = false;

  /// By these, tests and assertions are found again in a file that a user has edited.
  std::vector<std::string> test_macros;
  std::vector<std::string> assertion_prefixes;

  // The rest is for frameworks in C++.
  std::string_view support_code;  ///< Its part of logicov.h.
  std::string mock_header;        ///< With its angle brackets.

  struct CMake {
    std::string package;
    std::string module;  ///< The one that defines `discovery`.
    std::string libraries;
    std::string libraries_with_mocks;
    std::string discovery;  ///< The command that registers a program's tests with CTest.
    std::vector<std::string> discovery_options;
  };
  CMake cmake;
};

/// One of the lists of the traits, joined for all frameworks.
std::vector<std::string> of_all_frameworks(std::vector<std::string> FrameworkTraits::* list);

class Printer {
 public:
  explicit Printer(FrameworkTraits traits) : traits_(std::move(traits)) {}
  virtual ~Printer() = default;

  [[nodiscard]] const FrameworkTraits& traits() const { return traits_; }

  /// Throws `std::logic_error` for a statement that the traits rule out.
  [[nodiscard]] std::string print(const tree::Statement& statement) const;
  /// The list in braces that a stub is given.
  [[nodiscard]] static std::string script(const tree::StubResults& results);
  [[nodiscard]] std::string script(const tree::StubActions& actions) const;

  /// What stands before the opening brace of a test.
  [[nodiscard]] virtual std::string head(const tree::TestCase& test) const = 0;

  // These leave out the closing semicolon.
  [[nodiscard]] virtual std::string declaration(const tree::Declaration& declaration) const;
  [[nodiscard]] virtual std::string results(const tree::StubResults& results) const;
  [[nodiscard]] virtual std::string assertion(const tree::Assertion& assertion) const = 0;
  [[nodiscard]] virtual std::string ending(const tree::ExpectedEnding& ending) const = 0;
  [[nodiscard]] virtual std::string effects(const tree::ExpectedEffects& expected) const = 0;
  [[nodiscard]] virtual std::string skip(const tree::Skip& skip) const = 0;
  // Only a framework that `has_mocks` overrides these.
  [[nodiscard]] virtual std::string mock_method(const tree::MockMethod& method) const;
  [[nodiscard]] virtual std::string mock_expectation(const tree::MockExpectation& expectation) const;
  [[nodiscard]] virtual std::string mock_leak(const tree::MockLeak& leak) const;

 protected:
  /// Throws the `std::logic_error` for a `feature` that the framework does not have.
  [[noreturn]] void lacks(std::string_view feature) const;

 private:
  FrameworkTraits traits_;
};

}  // namespace logicov::emit
