// The setting of a proof: any arguments, any state of globals and statics, any aliasing, and
// anything that unseen code may do. Whatever is not known exactly is forgotten, never assumed.
#pragma once

#include <set>

#include "solver/symbolic/setting.h"

namespace logicov::solver {

class OpenWorld : public Setting {
 public:
  /// The parts of memory that some code writes.
  using Footprint = std::set<std::pair<Region, Owner>>;

  OpenWorld(const machine::Program& program, TraceRecorder& recorder, Premises& premises);

  /// An arbitrary argument for the first call.
  Term parameter(unsigned width);
  /// What holds in every run: no object lies at address zero.
  [[nodiscard]] Term facts() const { return facts_; }
  [[nodiscard]] bool is_literal() const { return premises_.is_literal; }

  [[nodiscard]] Premises& premises() { return premises_; }

  struct Load {
    Term address{};
    Access access;
    Term value{};
  };

  /// The loads of memory that no one else writes are logged between these two calls.
  void log_loads() { loads_.emplace(); }
  std::vector<Load> take_loads() { return std::exchange(loads_, std::nullopt).value(); }

  /// What memory holds. It is no access of the run.
  Term peek(const State& state, Term address, Access access) {
    return history_.read(state.memory, spot_of(address), access);
  }
  [[nodiscard]] bool is_local(Term address) { return spot_of(address).owner.kind == Owner::Kind::local; }
  [[nodiscard]] bool is_shared_with_others(Term address, Access access);
  /// The next such access is defined if `is_valid` holds.
  void trust_access(Term address, unsigned size, Term is_valid) { accessed_[{address, size}] = is_valid; }

  /// A path ends at an `unreachable` or a missing `return`.
  void end_as_unreachable() { premises_.built_in.insert(Undefined::unreachable); }

  /// `result` where `is_defined`, and otherwise whatever a machine may give.
  Term unless_undefined(Term is_defined, Term result);

  /// Forgets all that another thread, an interrupt or a device can write.
  void synchronise(State& state);

  /// Clauses get no premises from now on, so proofs are quicker and name no conflict.
  void forgo_explanations() { explains_ = false; }
  /// From now on every check counts, and an access is defined only where one before was, or its object is
  /// known to
  /// have room.
  void doubt_accesses() { doubts_accesses_ = true; }
  /// Whether two memories differ in a place that a store has written and that outlives the call.
  Term differ(const State& a, const State& b);

  /// Forgets all of memory, runs `code`, and tells what that wrote.
  Footprint footprint_of(State& state, const std::function<void()>& code);
  void forget(State& state, const Footprint& footprint);

  History& history() override { return history_; }
  Term address(Word bits) override;
  std::optional<machine::RoutineId> routine_at(Term address) override;
  Term narrow(Term pointer) override;
  Term widen(Term bits) override;
  void check(const State& state, Term condition, Undefined behaviour) override;
  void assume(const State& state, Term condition) override;
  Term clause_value(ProbeId probe, Term value) override;
  Term unset(unsigned width) override { return terms_.variable(width, true); }
  Term opaque(unsigned width, std::span<const Term> arguments,
              const std::function<Word(std::span<const Word>)>& estimate) override;
  Term sign(Term difference) override;
  Term new_local(State& state, Term size, bool is_private) override;
  void end_local(State& state, Term address) override;
  Term allocate(State& state, Term size) override;
  Term size_of(Term block) override;
  Term load(State& state, Term address, Access access) override;
  void store(State& state, Term address, Access access, Term value) override;
  void fill(State& state, Term address, Term size, Term byte) override;
  void copy(State& state, Term to, Term from, Term size) override;
  void check_bounds(State& state, Term address, Term size) override;
  std::vector<Term> call_stub(State& state, FunctionId stub, std::span<const Term> arguments,
                              Widths results) override;
  bool skip(State& state, bool is_pure) override;

 private:
  struct Base {
    Region region = kSharedRegion;
    Owner owner;
    machine::ObjectId object = machine::ObjectId::none;  ///< If it is static.
  };

  Term new_base(Base base);
  Spot spot_of(Term address);
  Spot written_spot(State& state, Term address);
  Term origin(const Spot& spot, Access access);
  void touch(const State& state, Term address, Access access);
  void require_like_original(const State& state, Term& was_valid, Term condition);
  void may_fail(const State& state);

  const machine::Program& program_;
  TraceRecorder& recorder_;
  Terms& terms_;
  Premises& premises_;
  History history_;
  std::map<Term, Term> widened_;
  Term facts_ = Term::yes;
  Footprint reachable_by_others_;
  std::map<Term, Term> undefined_results_;
  std::map<Term, Term> checked_;  ///< When a condition that no premise covers is known to have been checked.
  bool explains_ = true;
  bool doubts_accesses_ = false;
  std::set<std::pair<Term, unsigned>> stored_;

  std::map<Term, Base> bases_;
  std::map<machine::ObjectId, Term> statics_;
  std::uint32_t next_region_;
  std::set<Region> private_locals_;
  Footprint written_;
  std::optional<std::vector<Load>> loads_;
  std::map<std::pair<Term, unsigned>, Term> accessed_;  ///< When an access is known to be valid.
};

}  // namespace logicov::solver
