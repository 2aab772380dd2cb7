// Why a requirement is not covered: a kind and its facts. Only `emit/wording/reasons.h` makes a sentence of
// it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/fault.h"

namespace logicov::inline model {

/// Each comment names the facts of `Reason` that the kind uses.
enum class ReasonKind : std::uint8_t {
  none,

  // Infeasible. The verdict has the clauses that conflict and what the proof assumes.
  ruled_out_by_formula,  ///< No rows of the truth table meet it.
  never_reached,
  clause_never_evaluated,
  clause_never_has_value,  ///< `value`, which the major clause has in no run.
  row_impossible,          ///< `value`, which the major clause has in no row that would do.
  goal_impossible,
  pair_impossible,
  mutant_never_reached,
  mutant_never_infects,
  mutant_never_propagates,

  loop_invariant,  ///< A cause of any of these: the proof needs an invariant of the loop on `line`.

  // Unknown after a search. The one cause, if there is any, says what stopped a proof.
  out_of_time,
  search_stalled,
  no_object,       ///< `name` of the type that no call gives.
  no_call_starts,  ///< All calls that were tried fail before the function is entered.
  fault_before,    ///< `fault`, `name` and `line`.
  fault_after,     ///< The same.
  uncallable,      ///< `name` says what keeps a test from the call, and `line` where.
  unobservable,    ///< `name` of the construct that cannot be probed, and its `line`.
  too_many_paths,  ///< `name` says which limit was passed.
  mutant_not_reached,
  mutant_not_infected,
  mutant_not_propagated,
  out_of_memory,   ///< `name` says which limit was passed.
  internal_error,  ///< `name` is the message.

  // What stopped a proof.
  proof_out_of_time,
  proof_too_hard,
  proof_ruled_out,  ///< `name` of the construct or the flag.
  proof_of_shared_code,
  proof_would_be_empty,  ///< `name` of the undefined behaviour that a statement always has, and its `line`.
  proof_has_counterexample,
  proof_is_inexact,  ///< The causes are of the kinds that follow, each with its `line`.
  unseen_call,       ///< `name`, unless the call is through a pointer.
  unbounded_loop,    ///< `name` of the function, unless it is one of the unit's.
  volatile_read,
  synchronisation,
  unordered_operands,
  unmodelled_construct,  ///< `name`.

  // A verdict that a later check took back. `name` is the build, the compiler's message or the test.
  proof_fails_in_other_build,  ///< The one cause is the proof's own reason.
  other_build_unreadable,
  test_fails_in_other_build,
  test_needs_copy,
  test_does_not_compile,
  suite_does_not_compile,
  test_fails_natively,
  native_run_meets_it,
  native_run_misses_it,

  // The user's own tests fall short. The one cause says whether a test could meet it.
  unmet_by_own_tests,
  undecided_in_own_tests,
  mutant_survived,
  mutant_unreached_by_own_tests,
  input_exists,
  killing_test_exists,  ///< Its `name`.
  template_without_instance,

  // Why the solver did not look at code that was measured.
  other_compilation_has_suite,
  reading_too_slow,  ///< `name` of the source that includes the header.
  built_code_differs,
  unreadable_for_solver,  ///< `name` is the message.
};

struct Reason {
  ReasonKind kind = ReasonKind::none;
  std::string name;
  std::uint32_t line = 0;
  FaultCause fault{};
  bool value = false;
  std::vector<Reason> causes;
};

}  // namespace logicov::inline model
