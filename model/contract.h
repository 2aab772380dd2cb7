// What the user knows about functions and types: what calls must meet, and what they promise.
#pragma once

#include "model/id.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace logicov::inline model {

/// One condition, as the configuration has it.
struct Contract {
  enum class Kind : std::uint8_t { precondition, postcondition, invariant };

  Kind kind = Kind::precondition;
  std::string name;  ///< Of the function or, for an invariant, of the type.
  std::string condition;
  std::string file;
  std::uint32_t line = 0;

  [[nodiscard]] std::string origin() const { return file + ':' + std::to_string(line); }
};

/// A contract as it applies to one moment in the calls of one function.
struct ContractCheck {
  Contract contract;
  std::string function_name;
  bool is_on_return = false;
  /// The function that evaluates it. It takes the same arguments and, on return, a pointer to the result.
  std::string check_symbol;
  std::vector<std::string> symbols;   ///< Of the function, and of the stubs and mocks that stand for it.
  std::optional<FunctionId> subject;  ///< Set if it is the unit's own code.
  /// The condition as a test can write it, or empty. `$0` is the object of a method or else the first
  /// parameter, and the result comes after the last.
  std::string pattern;
  std::vector<std::string> globals;  ///< Those that `pattern` names.
  std::uint32_t operands = 0;        ///< The object and the parameters.
  bool has_stand_in = false;         ///< The harness defines the function.
  std::optional<ProbeId> probe;      ///< Reports a call that breaks it, if it is a promise.

  /// The unit's code has to keep it. Any other is assumed.
  [[nodiscard]] bool is_promise() const { return is_on_return && subject; }
};

}  // namespace logicov::inline model
