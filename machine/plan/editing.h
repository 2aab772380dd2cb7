// Changes to a plan's structure that keep it well formed.
#pragma once

#include <string_view>
#include "machine/plan/slot.h"
#include "model/plan.h"
#include "model/unit.h"

namespace logicov::machine {

/// The largest object, and the most calls, that a plan may have.
inline constexpr std::uint64_t kMaxObjectBytes = 1U << 20U;
inline constexpr std::size_t kMaxCalls = 20;

/// These add what the plan lacks. New answers repeat the last one, so that no run changes.
std::size_t object_for(Plan& plan, const Unit& unit, GlobalId global);
Answer& answer_for(Plan& plan, FunctionId stub, std::size_t index);

/// A pointer to a new object or to a callback, a new record, or zero.
Value new_value(Plan& plan, const Unit& unit, TypeId type, std::uint64_t count = 1);

/// The same for a slot. A stub that looks like an allocator gives a new block on each call.
Value new_value(Plan& plan, const Unit& unit, const Slot& slot);

/// Adds to `plan` the object of `donor` that `value` points to, and those that it points to in turn.
Value copy_of_object(const Plan& donor, const Value& value, Plan& plan);

/// Why no test can call `function` directly, or nothing.
std::optional<std::string> obstacle_to_calling(const Unit& unit, FunctionId function);

/// Inserts a call whose arguments are new values.
void insert_call(Plan& plan, const Unit& unit, std::size_t position, FunctionId function);
/// Arguments that were its result become new values.
void remove_call(Plan& plan, const Unit& unit, std::size_t position);

/// Returns false, and changes nothing, if the object would grow too large.
bool resize_object(Plan& plan, const Types& types, std::size_t object, std::uint64_t count);
/// Inserts zeros, or removes elements if `count` is negative. Later elements, and pointers to them, move.
bool shift_elements(Plan& plan, const Types& types, std::size_t object, std::uint64_t at, std::int64_t count);

/// The same, where an integer that is passed right after the array follows as its length would.
bool shift_with_length(Plan& plan, const Unit& unit, std::size_t object, std::uint64_t at,
                       std::int64_t count);

/// What an array of bytes holds up to its first NUL.
std::string text_in(const Object& object);

/// Makes an array of bytes hold `text` and a NUL. A length or an end that is passed after it follows.
bool set_text(Plan& plan, const Unit& unit, std::size_t object, std::string_view text);

/// Drops the objects that nothing refers to and the cells that say nothing.
void tidy(Plan& plan);

}  // namespace logicov::machine
