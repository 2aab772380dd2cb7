// The numbers of a plan as variables, and the plan again once a solver has given them values.
#pragma once

#include <functional>
#include <map>

#include "solver/plan/slot.h"
#include "solver/symbolic/history.h"
#include "solver/term/evaluate.h"

namespace logicov {

class Holes {
 public:
  /// Unless it `opens_statics`, the unit's static globals keep their values.
  Holes(const Program& program, Terms& terms, Plan plan, bool opens_statics = true);

  [[nodiscard]] const Plan& plan() const { return plan_; }
  [[nodiscard]] const std::map<Slot, Term>& all() const { return holes_; }
  /// The values that terms have in the plan as it is.
  Valuation& valuation() { return valuation_; }

  /// The plan's objects follow the program's static ones.
  [[nodiscard]] ObjectId id_of(std::size_t object) const;
  [[nodiscard]] std::size_t end_of_objects() const { return program_.statics.size() + plan_.objects.size(); }

  /// A variable if `value` is a number, or else the pointer that it is.
  Term term_for(const Slot& slot, const Value& value);
  /// What a static object, or one of the plan, holds before the first call.
  Term initial(ObjectId object, std::uint64_t offset, Access access);

  /// The plan with new values in the holes for which `value` gives one.
  [[nodiscard]] Plan filled(const std::function<std::optional<Word>(Term)>& value) const;

 private:
  /// The bytes of an object that differ from its initial value.
  using Overlay = std::map<std::uint64_t, Term>;

  Term pointer_for(const Value& value);
  Overlay& overlay_of(ObjectId object);
  Term byte_of(ObjectId object, std::uint64_t offset);
  void put(ObjectId object, const Place& place, Term value);
  [[nodiscard]] std::optional<TypeId> element_of(ObjectId object) const;

  const Program& program_;
  Terms& terms_;
  Plan plan_;
  bool opens_statics_;
  Valuation valuation_;
  std::map<Slot, Term> holes_;
  std::map<ObjectId, Overlay> overlays_;
};

}  // namespace logicov
