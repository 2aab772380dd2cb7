// The numbers of a plan as variables, and the plan again once a solver has given them values.
#pragma once

#include <functional>
#include <map>

#include "machine/plan/slot.h"
#include "solver/smt/evaluate.h"
#include "solver/symbolic/history.h"

namespace logicov::solver {

class Holes {
 public:
  /// Unless it `opens_statics`, the unit's static globals keep their values.
  Holes(const machine::Program& program, Terms& terms, Plan plan, bool opens_statics = true);

  [[nodiscard]] const Plan& plan() const { return plan_; }
  [[nodiscard]] const std::map<machine::Slot, Term>& all() const { return holes_; }
  /// The values that terms have in the plan as it is.
  Valuation& valuation() { return valuation_; }

  /// The plan's objects follow the program's static ones.
  [[nodiscard]] machine::ObjectId id_of(std::size_t object) const;
  [[nodiscard]] std::size_t end_of_objects() const { return program_.statics.size() + plan_.objects.size(); }

  /// The addresses that the objects have on a target with narrow pointers.
  machine::AddressMap& addresses() { return addresses_; }

  /// A variable if `value` is a number or a fixed address, or else the pointer that it is.
  Term term_for(const machine::Slot& slot, const Value& value);
  /// What a static object, or one of the plan, holds before the first call.
  Term initial(machine::ObjectId object, std::uint64_t offset, Access access);

  /// The plan with new values in the holes for which `value` gives one.
  [[nodiscard]] Plan filled(const std::function<std::optional<Word>(Term)>& value) const;

 private:
  /// The bytes of an object that differ from its initial value.
  using Overlay = std::map<std::uint64_t, Term>;

  Term pointer_for(const Value& value);
  /// The same with the target's width.
  Term narrow_pointer_for(const Value& value);
  [[nodiscard]] bool is_open(machine::ObjectId object, const Place& place) const;
  Overlay& overlay_of(machine::ObjectId object);
  Term byte_of(machine::ObjectId object, std::uint64_t offset);
  void put(machine::ObjectId object, const Place& place, Term value);
  [[nodiscard]] std::optional<TypeId> element_of(machine::ObjectId object) const;

  const machine::Program& program_;
  Terms& terms_;
  Plan plan_;
  bool opens_statics_;
  Valuation valuation_;
  machine::AddressMap addresses_ = program_.addresses;
  std::map<machine::Slot, Term> holes_;
  std::map<machine::ObjectId, Overlay> overlays_;
};

}  // namespace logicov::solver
