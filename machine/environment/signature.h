// Where the calling convention puts a function's parameters among the registers of a call.
#pragma once

#include "model/plan.h"
#include "model/type.h"

namespace logicov::machine {

/// The position of a parameter's first register. A result that is passed by address comes before all.
inline std::size_t first_register(const Type& signature, std::size_t parameter) {
  std::size_t position = signature.result_passing.by_address ? 1 : 0;
  for (std::size_t index = 0; index < parameter; ++index) {
    const Passing& passing = signature.parameter_passing[index];
    position += passing.by_address ? 1 : passing.pieces.size();
  }
  return position;
}

/// The bytes of a plan's object.
inline std::uint64_t size_of(const Types& types, const Object& object) {
  return types[object.element].size * object.count;
}

}  // namespace logicov::machine
