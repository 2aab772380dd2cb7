// How plans, which know only C's types, call C++.
//
// The frontend compiles an *adapter* for each function that a test can call. It takes plain data, builds the
// real arguments from that, and makes the call. A test makes the same call, from the same pattern.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <span>
#include <string_view>
#include "model/id.h"

namespace logicov::inline model {

enum class FormId : std::uint32_t {};

/// A type whose values a test writes as literals. Its *mirror* is the plain data that stands for a value.
struct Form {
  enum class Kind {
    plain,      ///< A number or a pointer, which is its own mirror.
    text,       ///< Mirror: `{const char* text}`, and then `{unsigned char nuls}` if it `holds_nuls`.
    sequence,   ///< Mirror: `{Part* items; unsigned char size}`.
    optional,   ///< Mirror: `{bool is_present; Part value}`. Without a part it is always empty.
    aggregate,  ///< Mirror: a field for each part.
    choice,     ///< Mirror: `{unsigned char index}`, and then a field for each part.
  };
  /// A text runs on over as many NUL characters as its mirror says. A larger number counts as none.
  static constexpr unsigned kMaxNuls = 32;

  Kind kind = Kind::plain;
  std::string type;  ///< As C++ spells it. Empty for a built-in array.
  /// Makes a value from `$`, which is its parts with commas. Empty where that is `type{$}`.
  std::string maker;
  std::vector<FormId> parts;
  /// For each part, how to get it from the value `$`. Empty if the parts cannot be read.
  std::vector<std::string> readers;
  bool is_comparable = false;  ///< `==` tells all that a test can see of two values.
  bool is_view = false;        ///< It may refer to what it was made from.
  bool is_copyable = true;
  bool has_index = false;  ///< A sequence with `[]`.
  bool holds_nuls = false;
  bool is_variant =
      false;  ///< A choice that is a `std::variant`. In any other, each part has the choice's type.
  bool is_overloaded = false;  ///< `maker` needs its parts with their exact types.
  bool is_readable = true;     ///< A test can assert its value.
  bool runs_code = false;      ///< Making it calls a function of the user's.
  TypeId mirror{};
};

struct Adapter {
  struct Argument {
    std::optional<FormId> form;  ///< Otherwise it is passed as it is.
    bool is_reference = false;   ///< The adapter takes a pointer, and the call gets what that points to.
    bool is_named = false;       ///< A form that needs a variable, since a temporary would not do.
    bool may_change = false;     ///< A named form that is not const.
    bool takes_const = false;    ///< The call is the same with a const object.
  };

  /// The call, with `$0`, `$1` and so on for the arguments.
  std::string pattern;
  std::vector<Argument> arguments;
  bool is_overloaded = false;    ///< Arguments must be written with their exact types.
  bool must_use = false;         ///< Compilers warn if the result is dropped.
  std::optional<FormId> result;  ///< The adapter then returns nothing, and notes the result.

  /// Set if the call gives an object or a reference to one. The adapter returns a pointer to it.
  std::string object_type;
  std::optional<FunctionId> destroyer;  ///< Ends the life of such an object.
  bool gives_const = false;             ///< The object is const, though the adapter's pointer to it is not.
  bool is_constructor = false;          ///< `pattern` is only the arguments in their brackets.
  std::string mock;                     ///< The mock class that the object is or owns.

  std::optional<FunctionId> subject;
  bool is_const = false;   ///< It changes no object that it is given.
  bool is_getter = false;  ///< It takes only an object, and has a result to assert.
  /// It may do what the code does not expect of a caller: pass separate objects for a range, no variable
  /// arguments, or set a field that the class looks after.
  bool may_misuse = false;
  bool leaves_fields = false;  ///< It makes an object whose public fields the caller is still to set.
  bool needs_source = false;   ///< A header alone does not let a test make the call.
  bool only_checks =
      false;                ///< It counts the elements of an object or gives one, after the test's own calls.
  bool is_console = false;  ///< It makes the object that feeds `std::cin` and keeps what `std::cout` gets.
};

/// A definition that tests supply: of a function that the unit lacks, or of a mock's method.
struct StandIn {
  /// What it may do besides giving a result. A further stub, which it calls each time, says whether it does.
  struct SideEffect {
    FunctionId stub{};
    std::optional<std::size_t> parameter;  ///< It assigns the stub's optional value to this one.
    std::string exception;                 ///< Or else it throws this.
  };

  std::string head;  ///< Empty for the stub of a side effect.
  std::string name;  ///< What tests call its stub.
  /// Its statements, with `$0` for the call of the stub, and `$1` and so on for those of the side effects.
  std::string body;
  std::vector<std::string> arguments;  ///< What the stub gets: those that are plain.
  std::optional<FormId> result;        ///< The stub then returns this form's mirror.
  FunctionId stub{};
  std::vector<SideEffect> side_effects;

  // Only of a mock's method.
  std::string mock;

  std::string method;
  std::string result_type;
  std::vector<std::string> qualifiers;
  struct Parameter {
    std::string type;
    std::string name;
    std::optional<std::size_t> forwarded;  ///< Its position among `arguments`.
  };
  std::vector<Parameter> parameters;
  bool is_overloaded = false;

  [[nodiscard]] bool is_side_effect() const { return head.empty(); }
};

struct Mock {
  std::string head;  ///< The class up to its first method.
  /// A script belongs to a stub, so a test's second mock of an interface is of a class of its own. This names
  /// the class of the first.
  std::string first;
};

/// How the user wants values of a type to be made.
struct Builder {
  std::string origin;  ///< The file and the line that say so.
  std::string type;
  std::string expression;  ///< With `${int}` for a hole that takes any `int`.
};

/// Set in the executor while a stub's answer is being made, which a test does before its first call.
inline constexpr std::string_view kAnsweringFlag = "__logicov_answering";

/// `pattern` with `text` for each `$`.
std::string filled(std::string_view pattern, std::string_view text);

/// `pattern` with the first of `arguments` for `$0`, and so on.
std::string filled(std::string_view pattern, std::span<const std::string> arguments);

/// The value of `form` that has these parts. Unless it `is_typed`, braces alone may do.
std::string assembled(const Form& form, std::span<const std::string> parts, bool is_typed = true);

/// Whether a mangled name belongs to the standard library or to the C++ runtime.
bool is_standard_symbol(std::string_view symbol);

}  // namespace logicov::inline model
