// The setting of a search: one plan's objects and pointers, with its numbers left open. It does not
// track lifetimes or initialisation, so what a solver finds here is a candidate until it has been run.
#pragma once

#include <set>
#include "solver/symbolic/holes.h"
#include "solver/symbolic/setting.h"

namespace logicov::solver {

class PlanWorld : public Setting {
 public:
  /// If it `follows`, the run keeps to the path and to the written addresses of the plan as it is.
  PlanWorld(const machine::Program& program, TraceRecorder& recorder, Holes& holes, bool follows);

  /// The registers that carry an argument or a stub's result.
  std::vector<Term> pass(State& state, const machine::Slot& slot, const Passing& passing, const Value& value);

  /// A place that a store has written in one of the plan's objects or in a global.
  using Output = std::tuple<machine::ObjectId, Term, unsigned>;
  [[nodiscard]] const std::set<Output>& outputs() const { return outputs_; }
  Term value_at(const State& state, const Output& output);
  /// The stubs' calls and their numeric arguments, summed up in a way that tells most sequences apart.
  [[nodiscard]] Term calls() const { return calls_; }

  History& history() override { return history_; }
  Term address(Word bits) override { return terms_.constant(bits, machine::kPointerWidth); }
  std::optional<machine::RoutineId> routine_at(Term address) override;
  Term narrow(Term pointer) override;
  Term widen(Term bits) override;
  void check(const State& state, Term condition, Undefined behaviour) override;
  void assume(const State& state, Term condition) override;
  Term clause_value(ProbeId /*probe*/, Term value) override { return value; }
  Term unset(unsigned width) override { return terms_.constant(0, width); }
  Term opaque(unsigned width, std::span<const Term> arguments,
              const std::function<Word(std::span<const Word>)>& estimate) override;
  Term sign(Term difference) override { return difference; }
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
  Term is_fixed_address(Term address) override;
  bool has_script(FunctionId stub) override { return holes_.plan().script_of(stub) != nullptr; }
  std::optional<FunctionId> interrupt_before_read(State& state, FunctionId stub) override;
  bool leaves_loop(State& state) override;

 private:
  struct Target {
    Term condition = Term::yes;
    Term offset{};
  };
  /// By object. What is in none is no valid address.
  using Targets = std::map<machine::ObjectId, Target>;

  const Targets& targets_of(Term address);
  Targets checked_targets(State& state, Term address, Term size, bool writes);
  Term pinned(Term value);
  /// Adds one to the number that the path keeps in `counter`, and gives what it was before.
  Term count(State& state, std::optional<Term>& counter);
  Term origin(const Spot& spot, Access access);
  Term new_block(State& state, const Type& signature, std::span<const Term> arguments);
  void apply_writes(State& state, FunctionId stub, std::size_t answer, std::span<const Term> arguments);

  const machine::Program& program_;
  TraceRecorder& recorder_;
  Terms& terms_;
  Holes& holes_;
  bool follows_;
  History history_;
  Table<machine::ObjectId, Term> sizes_;
  std::map<Term, Targets> targets_;
  std::map<FunctionId, std::optional<Term>> call_counters_;
  std::map<FunctionId, std::optional<Term>> read_counters_;
  std::optional<Term> round_counter_;
  std::map<Term, Term> narrowed_;
  std::map<Term, Term> widened_;
  std::uint32_t allocations_ = 0;
  std::set<Output> outputs_;
  Term calls_ = terms_.constant(0, machine::kPointerWidth);
};

}  // namespace logicov::solver
