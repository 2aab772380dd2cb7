// What a symbolic run gives: for each probe that it passes, when that happens and with which row.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "machine/ir/program.h"
#include "model/flow.h"
#include "model/reason.h"
#include "model/row.h"
#include "model/undefined_behaviour.h"
#include "solver/smt/budget.h"
#include "solver/smt/terms.h"

namespace logicov::solver {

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
  Reason what;
  std::size_t passages_before = 0;
};

struct Trace {
  std::vector<Passage> passages;
  std::vector<std::vector<Visit>> visits;  ///< For each call, starting with its entry.

  Term is_clean = Term::yes;     ///< The whole run ends within its bounds, free of undefined behaviour.
  Term is_portable = Term::yes;  ///< It fails no check that tests tolerate.
  Term is_cut = Term::no;        ///< An exact run has met what it cannot follow.
  std::vector<Hazard> hazards;
  std::vector<Approximation> approximations;
  bool hit_bound = false;  ///< More rounds or more steps would give a different trace.

  bool is_whole = true;  ///< Otherwise passages are missing that were not ruled out.
  std::string obstacle;  ///< What keeps a proof from starting at all, if anything does.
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
  /// An instruction, after the calls that lead to it.
  using Site = std::vector<const machine::Instruction*>;

  /// No run has undefined behaviour at one site.
  struct Absence {
    Term premise{};
    Undefined behaviour = Undefined::unlisted;
    std::uint32_t line = 0;
    Term passes = Term::no;  ///< A run gets there and is defined.
    Term fails = Term::no;   ///< A run gets there and is not.
  };

  /// A guess at what holds at the start of each round of a loop.
  struct Invariant {
    Term premise{};
    std::uint32_t line = 0;
    Term is_broken = Term::no;  ///< A run starts a round without it.
  };

  explicit Premises(Terms& terms) : user_assumptions(terms.variable(1)) {}

  Term user_assumptions;
  std::map<Site, std::size_t> sites;  ///< Indices into `absences`.
  std::vector<Absence> absences;
  bool guesses_invariants = false;
  std::vector<Invariant> invariants;
  std::set<Undefined>
      built_in;  ///< What the formula takes to be absent, with no variable to switch that off.
  std::map<ProbeId, Term> clauses;  ///< The clause has the value of its expression.
  /// For each evaluation of a clause, the value that it has if its premise is off.
  std::map<ProbeId, std::vector<Term>> free_values;
  /// There are no absences: every check counts, and every result is the one that a test would get.
  bool is_literal = false;
};

}  // namespace logicov::solver
