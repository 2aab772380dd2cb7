// The world around a symbolic run. There are two: the one plan of a search, whose every run is real,
// and the open world of a proof, which has every real run among its own.
#pragma once

#include <span>

#include "machine/ir/program.h"
#include "solver/smt/evaluate.h"
#include "solver/symbolic/history.h"
#include "solver/symbolic/trace.h"

namespace logicov::solver {

/// What the executor and its setting both write to.
class TraceRecorder {
 public:
  explicit TraceRecorder(Terms& terms) : terms(terms), guards(terms) {}

  /// Runs that reach `state` go on only if `condition` holds.
  void require(const State& state, Term condition) {
    trace.is_clean = terms.both(trace.is_clean, terms.implies(guards.term(state.guard), condition));
  }

  /// The same for a check that is part of the meaning of a copy.
  void require_defined(const State& state, Term condition, Undefined behaviour) {
    if (is_overflow(behaviour))
      overflows = terms.either(overflows, terms.both(here(state), terms.negate(condition)));
    require(state, condition);
  }

  /// A run reaches `state` with no undefined behaviour before.
  [[nodiscard]] Term here(const State& state) const {
    return terms.both(trace.is_clean, guards.term(state.guard));
  }

  /// Notes the first time that a run is not exact for this cause.
  void approximate(const Reason& what);

  Terms& terms;
  Guards guards;
  Trace trace;
  std::optional<FunctionId> function;  ///< The innermost of the unit's own functions, and its line.
  std::uint32_t line = 0;
  Premises::Site site;
  bool in_copy = false;
  Term overflows = Term::no;  ///< A run has met an overflow, in a copy if it is `in_copy`.
};

class Setting {
 public:
  using Widths = std::span<const unsigned>;

  virtual ~Setting() = default;

  virtual History& history() = 0;
  virtual Term address(Word bits) = 0;
  virtual std::optional<machine::RoutineId> routine_at(Term address) = 0;
  /// Between a pointer as registers hold it and one of the target's width.
  virtual Term narrow(Term pointer) = 0;
  virtual Term widen(Term bits) = 0;

  /// Undefined behaviour unless `condition` holds.
  virtual void check(const State& state, Term condition, Undefined behaviour) = 0;
  /// The user's assumptions about a call hold if `condition` does.
  virtual void assume(const State& state, Term condition) = 0;
  /// Given the value of a clause, the one that the run goes on with.
  virtual Term clause_value(ProbeId probe, Term value) = 0;
  virtual Term unset(unsigned width) = 0;
  /// A value that we cannot compute, where `estimate` gives it for numbers.
  virtual Term opaque(unsigned width, std::span<const Term> arguments,
                      const std::function<Word(std::span<const Word>)>& estimate) = 0;
  virtual Term sign(Term difference) = 0;

  virtual Term new_local(State& state, Term size, bool is_private) = 0;
  virtual void end_local(State& state, Term address) = 0;
  virtual Term allocate(State& state, Term size) = 0;
  virtual Term size_of(Term block) = 0;
  virtual Term load(State& state, Term address, Access access) = 0;
  virtual void store(State& state, Term address, Access access, Term value) = 0;
  virtual void fill(State& state, Term address, Term size, Term byte) = 0;
  virtual void copy(State& state, Term to, Term from, Term size) = 0;
  virtual void check_bounds(State& state, Term address, Term size) = 0;

  virtual std::vector<Term> call_stub(State& state, FunctionId stub, std::span<const Term> arguments,
                                      Widths results) = 0;
  /// Stands in for code that is not run. Returns false if no run goes on from there.
  virtual bool skip(State& state, bool is_pure) = 0;

  // A proof knows no test that plays the hardware, so for it every access goes to memory.
  virtual Term is_fixed_address(Term /*address*/) { return Term::no; }
  virtual bool has_script(FunctionId /*stub*/) { return false; }
  /// Counts a read of a register, and gives the handler that runs before it.
  virtual std::optional<FunctionId> interrupt_before_read(State& /*state*/, FunctionId /*stub*/) {
    return std::nullopt;
  }
  /// Counts a round of an endless loop, and says whether the test leaves the loop here.
  virtual bool leaves_loop(State& /*state*/) { return false; }
};

}  // namespace logicov::solver
