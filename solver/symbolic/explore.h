// The kinds of symbolic run.
#pragma once

#include "solver/symbolic/holes.h"
#include "solver/symbolic/symbolic_executor.h"

namespace logicov::solver {

/// About how many times more steps a function takes with the switches of its mutants.
inline constexpr std::uint64_t kTwinCost = 8;

/// All runs of the plan in `holes` that stay within `bounds`. It adds the holes that they read.
Trace explore_plan(const machine::Program& program, Terms& terms, Holes& holes, Bounds bounds,
                   Version version = {});

/// The one run of the plan as it is, with its path and the flips along it.
Trace follow_plan(const machine::Program& program, Terms& terms, Holes& holes, std::uint64_t steps);

struct OpenTrace {
  Trace trace;
  Term facts = Term::yes;  ///< Holds in every run.

  std::vector<Term> parameters;  ///< The registers of the call.
};

/// Every call of `function` that can ever be made, and perhaps more. No bound takes part: if
/// `trace.is_whole`, what no passage can show here, with all premises true, no real call shows.
OpenTrace explore_every_call(const machine::Program& program, Terms& terms, Premises& premises,
                             FunctionId function, Bounds bounds, Version version = {});

/// The same for the calls of the last routine of `chain` in which each routine has called the next.
OpenTrace explore_calls_along(const machine::Program& program, Terms& terms, Premises& premises,
                              std::span<const machine::Routine* const> chain, Bounds bounds);

/// When a call of `function` meets the user's assumptions, or perhaps more often.
Term meets_assumptions(const machine::Program& program, Terms& terms, FunctionId function);

/// The same for all that the contracts assume of one call of `routine`.
Term meets_contracts(const machine::Program& program, Terms& terms, const machine::Routine& routine);

/// The original and a mutant on the same inputs.
struct Duel {
  Term differs = Term::no;  ///< Both end cleanly, and can be told apart.
  Term fails = Term::no;    ///< Only the original is known to end cleanly.
  bool hit_bound = false;
  Work work = 0;
  Term facts = Term::yes;  ///< Holds in every run.
};

Duel duel_in_plan(const machine::Program& program, Terms& terms, Holes& holes, Bounds bounds,
                  MutantId mutant);

/// If neither term can hold with all of `premises.absences`, no call of the mutant's function tells
/// them apart.
Duel duel_in_every_call(const machine::Program& program, Terms& terms, Premises& premises, Bounds bounds,
                        MutantId mutant);

/// The same without a bound on loops; see `lockstep.h`.
Duel duel_in_lockstep(const machine::Program& program, Terms& terms, Premises& premises, std::uint64_t steps,
                      MutantId mutant);

}  // namespace logicov::solver
