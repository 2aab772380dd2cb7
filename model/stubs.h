// What a stub reads from its arguments and does with them. The executor and the tests follow the same rules.
#pragma once

#include "model/plan.h"
#include "model/print_format.h"
#include "model/test.h"
#include "model/unit.h"

#include <optional>
#include <vector>

namespace logicov::inline model {

/// The parameter that counts the elements to which this one points.
std::optional<std::size_t> length_of(const Unit& unit, FunctionId stub, std::size_t parameter);
/// What the log of effects has for a parameter.
Operand::Kind logged_as(const Unit& unit, FunctionId stub, std::size_t parameter);

/// The integers of a record, which a stub logs of a pointer to it.
std::vector<const Field*> logged_fields(const Types& types, TypeId record);

enum class VariableArguments {
  none,      ///< There are none, or a test cannot get at them.
  printed,   ///< The last parameter is a format as for `printf`.
  scanned,   ///< The function is `scanf` or `fscanf`.
  integers,  ///< As for `open` and `ioctl`.
};

VariableArguments variable_arguments_of(const Unit& unit, FunctionId stub);

enum class WriteKind {
  stored,   ///< To a global, or through a pointer.
  scanned,  ///< The parameter is a variable argument of `scanf`. A text is given as a pointer to it.
  /// The parameter points to a function. The stub calls it with the value as the argument whose position is
  /// the place's offset. A position that is not above the one before starts another call.
  passed,
};

WriteKind kind_of(const Unit& unit, FunctionId stub, const Answer::Write& write);

/// Whether a stub can call the function that this parameter points to.
bool can_call_back(const Unit& unit, FunctionId stub, std::size_t parameter);

/// A call that a stub makes.
struct CallBack {
  struct Argument {
    Value value;
    std::optional<std::size_t> forwarded;  ///< It is this parameter of the stub, such as a `void *context`.
  };

  std::uint32_t parameter = 0;
  TypeId signature{};
  std::size_t first_write = 0;
  std::vector<Argument> arguments;
};

/// The parameter of `stub` that it hands on as an argument of this type.
std::optional<std::size_t> forwarded_as(const Unit& unit, FunctionId stub, TypeId type);

std::vector<CallBack> calls_back_in(const Unit& unit, FunctionId stub, const Answer& answer);

bool has_calls_back(const Unit& unit, const Plan& plan);

}  // namespace logicov::inline model
