// Names one value of a plan, whether or not the plan spells it out yet.
#pragma once

#include <tuple>

#include "machine/concrete/run.h"
#include "model/plan.h"

namespace logicov::machine {

struct Slot {
  enum class Kind : std::uint8_t {
    argument,  ///< `index` of call `owner`.
    content,   ///< `place` in object `owner`.
    global,    ///< `place` in global `owner`.
    result,    ///< Of answer `index` of stub `owner`.
    write,     ///< The value of its write number `write`.
  };
  Kind kind = Kind::argument;
  std::uint32_t owner = 0;
  std::uint32_t index = 0;
  std::uint32_t write = 0;
  Place place;             ///< Every kind has a type and a width.
  std::uint32_t read = 0;  ///< Which of a run's reads of memory gave it, counted from one.

  static Slot argument(const Unit& unit, const Plan& plan, std::size_t call, std::size_t index);
  static Slot result(const Unit& unit, FunctionId stub, std::size_t answer);
  static Slot written(FunctionId stub, std::size_t answer, std::size_t write, const Place& place);

  /// A slot is the same whenever it is read.
  [[nodiscard]] auto identity() const { return std::tie(kind, owner, index, write, place); }
  friend auto operator<=>(const Slot& a, const Slot& b) { return a.identity() <=> b.identity(); }
  friend bool operator==(const Slot& a, const Slot& b) { return a.identity() == b.identity(); }
};

Value value_in(const Program& program, const Plan& plan, const Slot& slot);
void set_value(const Unit& unit, Plan& plan, const Slot& slot, Value value);

/// The scalars of `plan` that `run` depended on, in the order of their first use.
std::vector<Slot> slots_read(const Unit& unit, const Plan& plan, const Run& run);

/// The scalars that `plan` spells out.
std::vector<Slot> slots_set(const Unit& unit, const Plan& plan);

}  // namespace logicov::machine
