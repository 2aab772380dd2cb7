// Decides how a test holds each object of its plan.
#pragma once

#include <vector>

#include "model/test.h"
#include "model/unit.h"

namespace logicov::emit {

enum class Storage {
  single,   ///< A local variable, or a global of the unit.
  array,    ///< A local array.
  heap,     ///< A pointer to allocated memory.
  literal,  ///< A string literal, written where it is used.
  handle,   ///< Only its address matters, and the type that it stands for is incomplete.
  mirror,   ///< Nothing: it is the plain data behind a C++ value, which is written as a literal. See `Form`.
};

/// The type of the pointers to `object`, if they are all the same one, to an incomplete type.
std::optional<TypeId> handle_type_of(const Unit& unit, const Plan& plan, std::size_t object);

/// One for each object.
std::vector<Storage> storage_of_objects(const Unit& unit, const Test& test);

}  // namespace logicov::emit
