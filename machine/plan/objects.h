// In a plan for C++, an object of a class is the result of an earlier call.
#pragma once

#include "model/plan.h"
#include "model/unit.h"

namespace logicov::machine {

/// The adapters that give a `pointer` to a class.
std::vector<FunctionId> makers_of(const Unit& unit, TypeId pointer);
/// Those of them whose objects will do as argument `index` of `function`.
std::vector<FunctionId> makers_for(const Unit& unit, FunctionId function, std::size_t index);

/// The calls before `position` whose objects will do as that `argument` of the call there.
std::vector<Value> objects_before(const Unit& unit, const Plan& plan, std::size_t position,
                                  std::size_t argument);

/// Inserts a call of `maker` before the call at `position`, and passes it what that makes.
void insert_maker(Plan& plan, const Unit& unit, std::size_t position, std::size_t argument, FunctionId maker);

/// Inserts at `position` those calls of `donor` before `end` that make the object of its call `maker` and
/// work on it. Gives that object, or nothing if the plan would get too long.
std::optional<Value> insert_history(Plan& plan, std::size_t position, const Plan& donor, std::size_t maker,
                                    std::size_t end);

/// Inserts after the calls from `begin` to before `end` a copy of them, with objects of its own where those
/// are arrays. Returns false if the plan would get too long.
bool copy_calls(Plan& plan, const Unit& unit, std::size_t begin, std::size_t end);

/// The other adapters that call the same function and give the same type.
std::vector<FunctionId> siblings_of(const Unit& unit, FunctionId adapter);
/// Makes the call at `position` one of `sibling`, with those of its arguments that fit.
void replace_callee(Plan& plan, const Unit& unit, std::size_t position, FunctionId sibling);

/// Removes the calls that make an object which no later call gets, unless they come last.
void drop_idle_makers(Plan& plan, const Unit& unit);

}  // namespace logicov::machine
