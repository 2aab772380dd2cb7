// Small questions about a plan and its types, which several parts of a test's text depend on.
#pragma once

#include <string>

#include "emit/tests/printers/framework.h"
#include "model/test.h"
#include "model/unit.h"

namespace logicov::emit {

/// Null if the function is called as it is declared.
const Adapter* adapter_of(const Unit& unit, const Call& call);

/// The type and width of an argument, which may be a variable one.
Place argument_place(const Unit& unit, const Call& call, std::size_t index);

/// The contents of an array of characters, up to the last one that the plan sets.
std::string characters_of(const Object& object);

/// Whether the unit accesses the object as a type with a stricter alignment than its own.
bool is_over_aligned(const Test& test, std::size_t object);

/// Whether the stub is a method that the framework's mocks can stand in for.
bool is_mocked(const Unit& unit, FunctionId stub, Framework framework);

/// Whether `test` holds for `type`, or for one of its fields or elements at any depth.
bool has_inside(const Types& types, TypeId type, bool (*test)(const Type&));

/// Those about the function that `call` is of, and that have a pattern.
std::vector<const ContractCheck*> written_promises_of(const Unit& unit, const Call& call);

/// Whether one of them names the result.
bool is_result_promised(const Unit& unit, const Call& call);

}  // namespace logicov::emit
