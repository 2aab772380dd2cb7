// Decides which absences of undefined behaviour a proof may assume.
//
// A statement that would be undefined whenever it is reached is one that we have misunderstood, such as an
// access to hardware. To assume that no run reaches it would "prove" anything about what follows.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>

#include "solver/smt/solver.h"
#include "solver/symbolic/trace.h"

namespace logicov::solver {

class Absences {
 public:
  Absences(const Premises& premises, Solver& solver, Effort effort)
      : premises_(premises), solver_(solver), effort_(effort) {}

  /// The premises that are not known to be empty in that way.
  [[nodiscard]] std::vector<Term> usable() const;

  /// Whether none of the absences among `needed` is. It may ask the solver.
  bool are_sound(std::span<const Term> needed);

  /// The undefined behaviours that a proof assumes absent if it needs these premises.
  [[nodiscard]] std::set<Undefined> behaviours_among(std::span<const Term> needed) const;

  /// The first site that would be undefined whenever it is reached, of those that are known to be.
  [[nodiscard]] const Premises::Absence* first_empty() const;

 private:
  [[nodiscard]] bool is_known_empty(const Premises::Absence& absence) const;
  Satisfiable can_hold(Term condition);

  const Premises& premises_;
  Solver& solver_;
  Effort effort_;
  std::map<Term, bool> is_sound_;
};

}  // namespace logicov::solver
