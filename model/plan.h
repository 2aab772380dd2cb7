// A plan says what a test does: which objects it builds, what its stubs answer, and what it calls.
// The solver fills it in, the executor runs it, and the emitters print it.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "model/id.h"
#include "model/place.h"
#include "model/word.h"

namespace logicov::inline model {

struct Value {
  enum class Kind : std::uint8_t {
    number,    ///< `bits`. A null pointer is the number 0.
    object,    ///< The address `bits` bytes into object `target`; for a record, a copy of that object.
    function,  ///< The address of function `target`.
    result,    ///< What call `target` returned.
    block,     ///< Only from a stub: new zeroed memory, as an allocator would give. See `allocates`.
    string,    ///< Only observed: the address of the constant string `Observation::text`.
    address,   ///< Only observed: a pointer that is not null, to something that a test cannot name.
    negative,  ///< Only observed: a number of which only the sign is specified.
    positive,
  };
  Word bits = 0;
  std::uint32_t target = 0;
  Kind kind = Kind::number;

  static Value number(Word bits) { return {.bits = bits}; }
  static Value object(std::size_t index, Word offset = 0) {
    return {offset, static_cast<std::uint32_t>(index), Kind::object};
  }
  static Value function(FunctionId id) { return {0, index_of(id), Kind::function}; }
  static Value result(std::size_t call) { return {0, static_cast<std::uint32_t>(call), Kind::result}; }

  [[nodiscard]] bool is_zero() const { return kind == Kind::number && bits == 0; }
  /// Of a pointer.
  [[nodiscard]] bool is_fixed_address() const { return kind == Kind::number && bits != 0; }

  friend auto operator<=>(const Value&, const Value&) = default;
};

struct Cell {
  Place place;
  Value value;

  friend auto operator<=>(const Cell&, const Cell&) = default;
};

/// An array of `count` elements. What no cell sets is zero or, in a global, as the unit initialises it.
struct Object {
  TypeId element{};
  std::uint32_t count = 1;
  std::optional<GlobalId> global;
  bool on_heap = false;
  std::vector<Cell> cells;  ///< In ascending order, and none overlaps another.
  /// The test asserts these too, whether or not its run writes them. Only a finished plan has any.
  std::vector<Place> asserted;

  [[nodiscard]] const Cell* find(const Place& place) const;
  /// Replaces the cells that `place` overlaps.
  void set(const Place& place, Value value);

  friend auto operator<=>(const Object&, const Object&) = default;
};

struct Call {
  FunctionId function{};
  std::vector<Value> arguments;
  std::vector<TypeId> extra_types;  ///< Of the arguments that a variadic function gets past its parameters.
  std::uint32_t repeats = 1;
  bool fails_new = false;  ///< The first `operator new` that it reaches finds no memory.

  friend auto operator<=>(const Call&, const Call&) = default;
};

/// What a stub does when it is called.
struct Answer {
  /// See `WriteKind` for the uses of `parameter`.
  struct Write {
    std::optional<GlobalId> global;  ///< Where it writes; otherwise through `parameter`.
    std::uint32_t parameter = 0;
    Cell cell;

    friend auto operator<=>(const Write&, const Write&) = default;
  };
  Value result;
  std::vector<Write> writes;

  friend auto operator<=>(const Answer&, const Answer&) = default;
};

/// One answer for each call of a stub. The last one repeats. A stub with no script returns zero.
struct Script {
  FunctionId stub{};
  std::vector<Answer> answers;

  friend auto operator<=>(const Script&, const Script&) = default;
};

/// A handler runs just before one read of a register or a volatile variable.
struct Interrupt {
  FunctionId stub{};       ///< Of what is read.
  std::uint32_t read = 1;  ///< Counted from 1.
  FunctionId handler{};

  friend auto operator<=>(const Interrupt&, const Interrupt&) = default;
};

struct Plan {
  std::vector<Object> objects;
  std::vector<Script> scripts;
  std::vector<Call> calls;
  std::uint32_t failing_allocation = 0;  ///< Counted from 1; zero for none.
  std::vector<Interrupt> interrupts;
  std::uint32_t rounds = 0;  ///< The test leaves an endless loop after this many. With zero it never does.
  std::uint64_t wait_steps =
      0;  ///< What a run may take beyond its step limit, to sit out a driver's time-out.

  [[nodiscard]] const Script* script_of(FunctionId stub) const;
  [[nodiscard]] std::optional<std::size_t> object_of(GlobalId global) const;

  friend auto operator<=>(const Plan&, const Plan&) = default;
};

struct Unit;

/// Whether a call of `maker` may stand at `position`. A test has one object of each mock class, and makes the
/// first mock of an interface before the second.
bool can_add_mock(const Unit& unit, const Plan& plan, std::size_t position, FunctionId maker);

/// Whether the object that `maker` gives, if it has the right class, can be argument `index` of `function`.
bool can_pass_result(const Unit& unit, FunctionId maker, FunctionId function, std::size_t index);

/// Whether a later call gets what `call` returns.
bool is_result_used(const Plan& plan, std::size_t call);

/// Calls `visit` on every value in `plan`.
template <class AnyPlan, class Visitor>
void for_each_value(AnyPlan& plan, Visitor visit) {
  for (auto& call : plan.calls) {
    for (auto& argument : call.arguments) visit(argument);
  }
  for (auto& object : plan.objects) {
    for (auto& cell : object.cells) visit(cell.value);
  }
  for (auto& script : plan.scripts) {
    for (auto& answer : script.answers) {
      visit(answer.result);
      for (auto& write : answer.writes) visit(write.cell.value);
    }
  }
}

}  // namespace logicov::inline model
