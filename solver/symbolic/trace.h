// What a symbolic run gives: for each probe that it passes, when that happens and with which row.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/row.h"
#include "solver/budget.h"
#include "solver/term/terms.h"

namespace logicov {

struct Letter {
  Term has_value = Term::no;
  Term value = Term::no;
};

struct Passage {
  ProbeId probe{};
  Term reached = Term::no;  ///< With no undefined behaviour before.
  std::vector<Letter> letters;
};

/// A point that a call of a function passes. A run passes its points in the order of their visits.
struct Visit {
  PointId point{};
  Term guard = Term::no;
  Term is_clean = Term::no;      ///< So far.
  std::vector<PointId> skipped;  ///< If there are any, it stands for any number of visits of these.
};

/// A place where undefined behaviour may happen.
struct Hazard {
  FunctionId function{};
  std::uint32_t line = 0;
  Term happens = Term::no;
};

/// On a followed path: the other value of a clause, or another case of a switch.
struct Flip {
  ProbeId probe{};  ///< Of the predicate, or of the case.
  Row row;          ///< The letters so far, the last of them flipped.
  Term condition = Term::no;
  std::size_t prefix = 0;  ///< How many of `Trace::path` come before it.
};

/// Where a run is not exact.
struct Approximation {
  std::string what;
  std::uint32_t line = 0;
  std::size_t passages_before = 0;
};

struct Trace {
  std::vector<Passage> passages;
  std::vector<std::vector<Visit>> visits;  ///< For each call, starting with its entry.

  Term is_clean = Term::yes;  ///< The whole run ends within its bounds, free of undefined behaviour.
  Term is_cut = Term::no;     ///< An exact run has met what it cannot follow.
  std::vector<Hazard> hazards;
  std::vector<Approximation> approximations;
  bool hit_bound = false;  ///< More rounds or more steps would give a different trace.

  bool is_whole = true;  ///< Otherwise passages are missing that were not ruled out.
  std::uint64_t steps = 0;
  std::uint64_t memory_steps = 0;  ///< Changes that reads have looked at.

  std::vector<Term> path;  ///< The conditions of a followed path.
  std::vector<Flip> flips;

  /// A step over terms takes far longer than one over numbers.
  [[nodiscard]] Work work() const { return 20 * steps + 4 * memory_steps; }
};

/// What it took to build and to simplify all of `terms`.
inline Work work_of(const Terms& terms) {
  return 150 * terms.size();
}

/// Variables that switch parts of a program's meaning on. A proof needs them true, and those that it
/// cannot do without are its explanation.
struct Premises {
  explicit Premises(Terms& terms)
      : no_undefined_behaviour(terms.variable(1)), user_assumptions(terms.variable(1)) {}

  Term no_undefined_behaviour;
  Term user_assumptions;
  std::map<ProbeId, Term> clauses;  ///< The clause has the value of its expression.
};

}  // namespace logicov
