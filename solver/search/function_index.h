// What the search wants to know about a unit's functions before it starts.
#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <string>

#include "machine/concrete/machine.h"

namespace logicov::solver {

/// How contrived a test is. Of two that show the same, the lower one is kept.
enum class Rank : std::uint8_t {
  plain,     ///< One call of a public function.
  sequence,  ///< Several, which build the state.
  unusual,   ///< An input breaks one of `model/conventions.h`.
  forced,    ///< It sets state directly that the unit's own functions look after.
  direct,    ///< It calls a static function.
  hooked,    ///< It makes the suite of a unit for this machine compile a derived copy.
};

class FunctionIndex {
 public:
  struct Facts {
    bool is_entry = false;               ///< A test may call it.
    std::vector<FunctionId> reaches;     ///< The subjects that it may run, itself first.
    std::vector<FunctionId> reached_by;  ///< The entries that may run it, in ascending order.
    std::vector<FunctionId> related;     ///< Public entries that may build state for it.
    std::set<machine::ObjectId> state;   ///< The mutable statics that it may use.
    std::vector<Word> numbers;           ///< The constants of its code.
    std::vector<Word> addresses;         ///< The fixed addresses that it compares pointers with.
    std::vector<FunctionId> handlers;    ///< Those that share state with it, and so may end its waits.
    /// It may call a stub that can change the volatile variables. On this machine, its tests then need no
    /// derived copy to end its waits.
    bool has_stubs_for_waits = false;
    bool reads_console = false;  ///< It may use `std::cin`.
    std::vector<long double> reals;
    std::vector<std::string> texts;
    std::vector<std::uint32_t> comparisons;  ///< Those in its own code.
  };

  /// If `only` is given, tests call nothing else.
  FunctionIndex(machine::Machine& machine, std::optional<FunctionId> only);

  const Facts& operator[](FunctionId function) const { return facts_[function]; }
  [[nodiscard]] const Unit& unit() const { return unit_; }
  [[nodiscard]] const std::vector<FunctionId>& entries() const { return entries_; }
  /// The public functions that set a record of this type up from nothing, or return a new one.
  [[nodiscard]] std::span<const FunctionId> builders_of(TypeId record) const;

  [[nodiscard]] bool has_stubs_for_waits() const {
    return std::ranges::any_of(facts_, &Facts::has_stubs_for_waits);
  }

  [[nodiscard]] Rank rank_of(const Plan& plan) const;
  /// Whether setting something in this object is forcing.
  [[nodiscard]] bool is_looked_after(const std::optional<GlobalId>& global, TypeId element) const;

 private:
  void gather(FunctionId function);
  void find_builders(machine::Machine& machine, FunctionId function);
  void relate(bool may_be_static);

  const machine::Program& program_;
  const Unit& unit_;
  Table<FunctionId, Facts> facts_;
  std::vector<FunctionId> entries_;
  std::map<TypeId, std::vector<FunctionId>> builders_;
};

}  // namespace logicov::solver
