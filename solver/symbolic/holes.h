// The numbers of a plan as variables, and the plan again once a solver has given them values.
#pragma once

#include <functional>
#include <map>
#include <variant>

#include "model/plan.h"
#include "solver/ir/program.h"
#include "solver/symbolic/history.h"
#include "solver/term/evaluate.h"

namespace logicov {

class Holes {
 public:
  struct Argument {
    std::size_t call = 0;
    std::size_t index = 0;
    friend auto operator<=>(const Argument&, const Argument&) = default;
  };
  struct Content {
    ObjectId object{};
    Place place;
    friend auto operator<=>(const Content&, const Content&) = default;
  };
  struct Answered {
    FunctionId stub{};
    std::size_t answer = 0;
    std::optional<std::size_t> write;  ///< Otherwise the result.
    friend auto operator<=>(const Answered&, const Answered&) = default;
  };
  using Position = std::variant<Argument, Content, Answered>;

  struct Hole {
    Term variable{};
    TypeId type{};
  };

  Holes(const Program& program, Terms& terms, Plan plan);

  [[nodiscard]] const Plan& plan() const { return plan_; }
  [[nodiscard]] const std::map<Position, Hole>& all() const { return holes_; }
  /// The values that terms have in the plan as it is.
  Valuation& valuation() { return valuation_; }

  /// The plan's objects follow the program's static ones.
  [[nodiscard]] ObjectId id_of(std::size_t object) const;
  [[nodiscard]] std::size_t end_of_objects() const { return program_.statics.size() + plan_.objects.size(); }

  /// A variable if `value` is a number, or else the pointer that it is.
  Term term_for(const Position& position, TypeId type, unsigned width, const Value& value);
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
  Valuation valuation_;
  std::map<Position, Hole> holes_;
  std::map<ObjectId, Overlay> overlays_;
};

}  // namespace logicov
