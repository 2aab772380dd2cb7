// How plans, which know only C's types, call C++.
//
// The frontend compiles an *adapter* for each function that a test can call. It takes plain data, builds the
// real arguments from that, and makes the call. A test makes the same call, from the same pattern.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/id.h"

namespace logicov {

enum class FormId : std::uint32_t {};

/// A type whose values a test writes as literals. Its *mirror* is the plain data that stands for a value.
struct Form {
  enum class Kind {
    plain,      ///< A number or a pointer, which is its own mirror.
    text,       ///< Mirror: `{const char* text}`.
    sequence,   ///< Mirror: `{Part* items; unsigned char size}`.
    optional,   ///< Mirror: `{bool is_present; Part value}`. Without a part it is always empty.
    aggregate,  ///< Mirror: a field for each part.
    choice,     ///< Mirror: `{unsigned char index}`, and then a field for each part.
  };
  Kind kind = Kind::plain;
  std::string type;  ///< As C++ spells it. Empty for a built-in array.
  /// Makes a value from `$`, which is its parts with commas. Empty where that is `type{$}`.
  std::string maker;
  std::vector<FormId> parts;
  /// For each part, how to get it from the value `$`. Empty if the parts cannot be read.
  std::vector<std::string> readers;
  bool is_comparable = false;  ///< `==` tells all that a test can see of two values.
  bool has_index = false;      ///< A sequence with `[]`.
  TypeId mirror{};
};

struct Adapter {
  struct Argument {
    std::optional<FormId> form;  ///< Otherwise it is passed as it is.
    bool may_change = false;     ///< The call gets it by a reference or pointer that is not const.
    bool is_moved = false;
  };

  /// The call, with `$0`, `$1` and so on for the arguments.
  std::string pattern;
  std::vector<Argument> arguments;
  bool is_overloaded = false;    ///< Arguments must be written with their exact types.
  std::optional<FormId> result;  ///< The adapter then returns nothing, and notes the result.
  /// If the call gives an object, the adapter returns a pointer to it, and this destroys it.
  std::optional<FunctionId> destroyer;
  std::string constructed;  ///< The class, if `pattern` is only a constructor's arguments in their brackets.
  std::optional<FunctionId> subject;
  bool is_getter = false;  ///< A const method with no parameters and a result to assert.
};

}  // namespace logicov
