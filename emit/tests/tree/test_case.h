// A generated test as a small tree of statements. The tree names no test framework; a printer turns it into
// text.
//
//   TestCase{.suite = "Sign", .name = "Negative", .body = {Assertion{Check::equal, "sign(-1)", "-1"}}}
//
// The leaves are expressions in the language of the tests, as text.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace logicov::emit::tree {

using Expression = std::string;

struct Statement;
using Block = std::vector<Statement>;

/// One line, which has been through `comment_text` if a user's text is part of it.
struct Comment {
  std::string text;
};

/// `int limit = 3;`, or if it `is_direct`, `Gauge gauge(3);`.
struct Declaration {
  std::string declarator;  ///< The type with the name.
  Expression value;
  bool is_direct = false;  ///< `value` is empty or has its own brackets, and follows the name without `=`.
};

struct Assignment {
  Expression target;
  Expression value;
};

/// A call, or another expression that is evaluated for its effects.
struct Evaluation {
  Expression expression;
};

/// Runs `body` a fixed number of times.
struct Loop {
  std::string counter;
  std::uint32_t times = 0;
  Block body;
};

/// What a stub returns on each call. The last value repeats.
struct StubResults {
  std::string stub;
  std::vector<Expression> values;
};

/// What a stub does on each call. The last action repeats.
struct StubActions {
  struct Action {
    std::vector<std::string> parameters;  ///< Their declarations.
    Block body;
  };
  std::string stub;
  std::vector<Action> actions;
};

enum class Check {
  is_true,
  is_false,
  equal,
  not_equal,
  less,
  greater,
  equal_floats,   ///< A framework may allow for rounding.
  equal_doubles,  ///< Likewise.
  equal_strings,  ///< Compares the C strings, not their addresses.
};

/// What is compared. C has no overloads, so its frameworks need to know.
enum class Operand {
  number,
  wide_number,  ///< It has more than 32 bits.
  pointer,
  elements,  ///< `actual` points into an array, and `expected` is a list.
};

struct Assertion {
  Check check = Check::equal;
  Expression actual;
  Expression expected;    ///< Empty for `is_true` and `is_false`.
  bool is_fatal = false;  ///< Later statements rely on it, so its failure must end the test.
  Operand operand = Operand::number;
};

/// A call that must not return.
struct ExpectedEnding {
  enum class Kind { exits, aborts, throws, loops };
  Kind kind = Kind::exits;
  Expression call;
  int exit_status = 0;
  std::string exception;     ///< The type that it throws. Empty for any type.
  std::uint32_t rounds = 0;  ///< Of its endless loop, after which it is left.
};

/// All the writes to registers, the assembly and the calls of stubs that the test has caused, in order.
struct ExpectedEffects {
  std::vector<Expression> effects;
};

/// The calls that one method of a mock object must receive, and what it answers.
struct MockExpectation {
  struct Argument {
    std::optional<Expression> value;  ///< Without one, any value matches.
    std::string type;                 ///< Set where it is needed to choose among overloads.
  };
  struct Answer {
    std::optional<Expression> result;
    std::vector<std::string> parameters;  ///< Their declarations, if the answer needs code of its own.
    Block body;
    Expression exception;  ///< It throws this after the body.
    bool has_code = false;
  };
  Expression object;
  std::string method;
  std::optional<std::vector<Argument>> arguments;  ///< Without them, every call of the method matches.
  std::optional<std::uint32_t> calls;              ///< Without a number, any will do.
  std::string result_type;
  std::vector<Answer> answers;  ///< The last one repeats.
};

/// Says that a mock object is never destroyed, and that this is no failure.
struct MockLeak {
  Expression object;
};

/// Ends the test with neither a pass nor a failure.
struct Skip {
  Expression reason;  ///< A string literal.
};

struct Statement : std::variant<Comment, Declaration, Assignment, Evaluation, Loop, StubResults, StubActions,
                                Assertion, ExpectedEnding, ExpectedEffects, MockExpectation, MockLeak, Skip> {
  using variant::variant;
};

struct TestCase {
  std::string suite;
  std::string name;
  std::vector<Comment> comments;
  bool is_isolated = false;  ///< It must run in a process of its own.
  Block set_up;
  Block body;  ///< The calls and the assertions.

  [[nodiscard]] std::string full_name() const { return suite + '.' + name; }
};

/// A method of a mock class.
struct MockMethod {
  std::string result;
  std::string name;
  std::vector<std::string> parameters;  ///< Their types.
  std::vector<std::string> qualifiers;
};

inline void append(Block& block, Block more) {
  block.insert(block.end(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
}

}  // namespace logicov::emit::tree
