// Runs a whole plan as the generated test would: builds its objects, plays its stubs, makes its calls.
//
//   Machine machine(program);
//   const Run& run = machine.run(plan, {.observes = true});
#pragma once

#include <map>
#include "machine/concrete/interpreter.h"
#include "machine/concrete/observer.h"

namespace logicov::machine {

struct RunOptions {
  /// The most steps that any test may take.
  static constexpr std::uint64_t kMaxSteps = 2'000'000;

  std::uint64_t step_limit = kMaxSteps;
  bool traces = false;
  bool observes = false;
  bool takes_notes = true;  ///< Of what adapters give, if it `observes`.
  Version version;
  /// The run shows only what it would with any compiler, build and library. Without that it is quicker, and
  /// only a guide.
  bool confirms = true;
  const Expectations* other = nullptr;  ///< The places that these name are observed too, written or not.
  std::optional<std::uint8_t>
      only_traced;  ///< If it `traces`: only the comparisons of this value, and all of those.
};

class Machine : private World {
 public:
  explicit Machine(const Program& program);

  /// The result is valid until the next run.
  const Run& run(const Plan& plan, RunOptions options = {});

  /// Whether the last run could have had another result with another compiler, build or library.
  [[nodiscard]] bool has_variations() const {
    return !run_.fault && (run_.uses_surroundings || !run_.operand_groups.empty());
  }

  /// Runs a routine with no arguments after what has been run, and says whether it returns.
  bool go_on_with(RoutineId routine);
  [[nodiscard]] const Run& last_run() const { return run_; }
  [[nodiscard]] Memory& memory() { return memory_; }

  [[nodiscard]] const Program& program() const { return program_; }
  [[nodiscard]] const Events& events() const { return events_; }
  /// The steps of all runs so far, with what it costs to start each.
  [[nodiscard]] std::uint64_t work() const { return work_; }
  EventId id_of(const Event& event) { return events_.intern(event); }
  /// Of a probe whose rows have no letters.
  EventId event_at(ProbeId probe) { return *events_.finish(Events::start(probe)); }

 private:
  bool grant_allocation() override;
  std::optional<bool> grant_new(Allocator allocator) override;
  /// Fails the run if it is in the middle of making a stub's answer.
  bool refuse_while_answering();
  [[nodiscard]] bool lacks_object(const Call& call) const;
  /// Whether `call` gives one object a handle that another of its class has given out.
  [[nodiscard]] bool passes_foreign_handle(const Call& call) const;
  std::vector<Note>* notes() override { return takes_notes_ ? &notes_ : nullptr; }

  void run_once(const Plan& plan, RunOptions options, const Variation& variation);
  void clear(const Variation& variation);
  [[nodiscard]] bool has_live_blocks();
  bool build_objects();
  [[nodiscard]] bool can_be_written(std::size_t call) const;
  [[nodiscard]] bool can_fail_allocations() const;
  void destroy_objects();
  void blame_subject(FunctionId called);
  bool make_call(const Call& call, std::size_t index);
  bool invoke(FunctionId function, const Call& call, std::optional<ObjectId> result);
  [[nodiscard]] Datum datum_of(const Value& value) const;
  /// An object that holds `value` as `type`.
  std::optional<ObjectId> hold(TypeId type, const Value& value);
  /// Appends the registers that carry `value`.
  bool pass(TypeId type, const Passing& passing, const Value& value, std::vector<Datum>& registers);

  // In stub_calls.cpp.
  bool call_stub(FunctionId stub, Data arguments, Results& results) override;
  void note_unfilled_outputs(const Type& signature, Data arguments);
  bool allows_result(const Routine& stub, const Value& result, Data arguments);
  bool give_block(const Type& signature, Data arguments, Results& results);
  bool apply_write(const Answer::Write& write, const Type& signature, Data arguments);

  bool call_back(FunctionId stub, const Answer& answer, Data arguments);

  // In scanning.cpp.
  /// Assigns the answer's values as `scanf` would, and gives their number. Nothing after a fault.
  std::optional<std::size_t> scan(FunctionId stub, const Answer& answer, Data arguments);

  // In effects.cpp.
  void log_call(FunctionId stub, Data arguments);
  [[nodiscard]] Operand operand_for(FunctionId stub, std::size_t parameter, Data arguments) const;
  void add_variable_arguments(Effect& effect, Data arguments) const;
  void log(const Effect& effect);
  bool asserts_effects();

  // In hardware.cpp.
  bool call_hook(Primitive hook, Data arguments, Results& results) override;
  bool read_register(FunctionId stub, Data arguments, Results& results);
  bool write_register(FunctionId stub, Data arguments, Results& results);
  void run_assembly(FunctionId stub, Data arguments);
  StubUse& use_of(FunctionId stub);

  // In variations.cpp.
  struct Sample;
  void confirm(const Plan& plan, RunOptions options);
  Sample sample(const Plan& plan, bool takes_notes, const Variation& variation, std::uint64_t step_limit);

  const Program& program_;
  const Unit& unit_;
  Events events_;
  Run run_;
  Memory memory_;
  Interpreter interpreter_;

  const Plan* plan_ = nullptr;
  std::vector<ObjectId> objects_;
  std::vector<Datum> returned_;  ///< For each call made, its result if that is a scalar.
  std::vector<Datum> arguments_;
  std::optional<Observer> observer_;
  bool takes_notes_ = false;
  bool next_new_fails_ = false;
  std::vector<Note> notes_;
  bool drives_hardware_ = unit_.drives_hardware();
  bool is_in_handler_ = false;
  EffectLog calls_;    ///< Only if observed: the effects that need no derived copy.
  EffectLog effects_;  ///< Only if observed.
  std::map<FunctionId, bool> reaches_stubs_;
  std::uint64_t work_ = 0;
  std::vector<Operand> operands_;            ///< For the next piece of assembly.
  std::vector<std::uint64_t> plain_writes_;  ///< The fixed addresses that were written as not volatile.
};

}  // namespace logicov::machine
