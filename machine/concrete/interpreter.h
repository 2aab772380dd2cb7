// Runs routines over concrete values. Nothing of the user's code is ever run natively.
#pragma once

#include <memory>
#include <span>
#include <unordered_map>

#include "logic/graph/monitor.h"
#include "machine/concrete/decoding.h"
#include "machine/concrete/events.h"
#include "machine/concrete/memory.h"

namespace logicov::machine {

using Data = std::span<const Datum>;
using Results = std::vector<Datum>;

/// What lies outside the unit, and is played by the test.
class World {
 public:
  virtual ~World() = default;
  /// Returns false after a fault, or after the stub has ended the process.
  virtual bool call_stub(FunctionId stub, Data arguments, Results& results) = 0;
  /// Counts an allocation and says whether it succeeds.
  virtual bool grant_allocation() = 0;
  /// The same for `new`, or for the runtime's own allocation. Nothing after a fault.
  virtual std::optional<bool> grant_new(Allocator allocator) = 0;

  /// Where an adapter's notes go, if anyone wants them.
  virtual std::vector<Note>* notes() = 0;
  /// Answers one of the hooks of `model/hardware.h`. Returns false if the run has ended.
  virtual bool call_hook(Primitive hook, Data arguments, Results& results) = 0;
};

class Interpreter {
 public:
  static constexpr unsigned kMaxDepth = 2000;
  /// Far less than a native stack, which sanitizers use up faster.
  static constexpr std::uint64_t kMaxStackBytes = 2U << 20U;

  Interpreter(const Program& program, Events& events, Memory& memory, World& world, Run& run);

  /// Starts a run. If `traces`, comparisons are logged with their operands.
  void reset(std::uint64_t step_limit, bool traces, Version version, const Variation& variation);

  void trace_only(std::optional<std::uint8_t> operand) { only_traced_ = operand; }

  /// Returns false if the run has ended instead: with a fault, by `exit` or by `abort`.
  bool call(RoutineId routine, Data arguments);
  /// The types of the arguments that the next outermost call gets past its parameters.
  void expect_extra(std::span<const TypeId> types) { extra_types_ = types; }
  [[nodiscard]] const Results& results() const { return results_; }
  [[nodiscard]] int exit_status() const { return exit_status_; }
  [[nodiscard]] bool in_trial() const { return in_trial_; }
  /// Of each argument of the last call of a variadic function.
  [[nodiscard]] std::span<const std::uint8_t> argument_widths() const { return argument_widths_; }

 private:
  struct ByteUse {
    std::uint32_t bases = 0;
    bool is_written = false;
  };

  struct Frame {
    const Routine& routine;
    const DecodedRoutine& decoded;
    Registers registers;
    std::uint64_t serial = 0;
    std::size_t ticks = 0;      ///< Where the state of its monitor starts.
    std::uint32_t results = 0;  ///< The list that it has returned.
    Datum variadic{};           ///< Points to the arguments past the parameters.
    /// If a `restrict` parameter points into what another one does: how each byte has been accessed.
    std::unique_ptr<std::unordered_map<std::uint64_t, ByteUse>> byte_uses;
  };
  /// Where `longjmp` is going.
  struct Jump {
    std::uint64_t serial = 0;
    std::uint32_t position = 0;
    Datum value{};
  };

  /// For recursive calls.
  static constexpr std::size_t kStackRegisters = 1U << 20U;
  /// What `execute_one` gives in place of a position.
  static constexpr std::uint32_t kFailed = ~0U;
  static constexpr std::uint32_t kCopied = ~1U;

  DecodedRoutine& decoded_of(RoutineId id) {
    if (!decoded_[id]) [[unlikely]]
      decoded_[id] = std::make_unique<DecodedRoutine>(program_, program_.routines[id]);
    return *decoded_[id];
  }

  /// Gives the position that the edge leads to. Only the edges that a run `chooses` among others are counted.
  [[gnu::always_inline]] std::uint32_t follow(const DecodedRoutine& routine, const Registers& registers,
                                              std::uint32_t index, bool chooses) {
    const DecodedRoutine::Edge edge = routine.edges[index];
    if (chooses) ++run_.edges.touch(edge.number);
    for (std::uint32_t move = edge.first_move; move != edge.end_move; ++move)
      registers.copy(routine.moves[move].to, registers, routine.moves[move].from);
    return edge.position;
  }

  [[gnu::always_inline]] void report(Events::Prefix row) {
    if (!in_trial_ && events_.is_first_finished_in(run_number_, row)) [[unlikely]]
      report_first(row);
  }

  [[gnu::always_inline]] void add_letter(Registers::Low& row, ProbeId probe, ClauseIndex clause, bool value) {
    const Events::Prefix longer =
        events_.extend(static_cast<Events::Prefix>(row.bits), clause, Events::letter_for(value));
    row.bits = index_of(longer);
    if (events_.is_first_reached_in(run_number_, longer)) [[unlikely]]
      report(events_.extend(Events::start(probe), 0, Events::letter_for(value)));
  }

  /// Names the place of the fault, if that has none yet. Returns false.
  bool stop_at(const Frame& frame, std::uint32_t position);
  bool call_generally(Frame& frame, const Instruction& instruction);
  void name_library_function(const Routine& callee);
  bool resume_after_jump(Frame& frame, std::uint32_t& position);
  bool pass_variadic(Frame& frame, Data arguments, std::span<const std::uint8_t> widths);
  bool check_extra(const Datum& pointer, const Instruction& load);
  bool new_local(const Datum& size, unsigned alignment, Datum& result);
  void try_copy(Frame& frame, const Instruction& instruction);
  /// Runs `action` and undoes all that it does. Gives the fault that it ended with, if any.
  template <class Action>
  std::optional<Fault> try_and_undo(Action action);
  bool call_unchecked(RoutineId id, Data arguments);
  /// Runs a function of the user's conditions, and undoes it. Nothing if it has no value: the run has then
  /// failed if the plan can be repaired.
  std::optional<bool> evaluate(RoutineId check, Data arguments);
  bool meets_assumption(const Routine& routine, Data arguments);
  /// `results` are set on return.
  bool keeps_contracts(const Routine& routine, Data arguments, std::optional<Data> results);

  bool depend_on(const Datum& value);
  bool fail(FaultCause cause, std::string_view name = {});

  // In inner_loop.cpp.
  bool execute(Frame& frame, std::uint32_t position);
  bool execute_call(Frame& caller, std::uint32_t position);
  bool run_routine(RoutineId id, Data arguments);
  /// Gives `body` a new frame of the routine, and passes its result on.
  template <class Body>
  bool in_frame(RoutineId id, Body body);

  // In instructions.cpp.
  /// Gives the position of the next instruction.
  std::uint32_t execute_one(Frame& frame, std::uint32_t position);
  Datum compute(const Instruction& now, const Datum& a, const Datum& b);
  bool move_pointer(const Frame& frame, const Instruction& now);
  bool access_memory(Frame& frame, const Instruction& now);
  bool check(const Instruction& now, const Datum& value, const Datum& forbidden);
  std::uint32_t pass_boundary(const Frame& frame, const Instruction& instruction);
  void pass_point(Frame& frame, const Instruction& instruction);
  void report_first(Events::Prefix row);

  // In addresses.cpp.
  Datum compute_marked(Operation operation, const Datum& a, const Datum& b);
  Datum compute_with_narrow_address(Operation operation, const Datum& a, const Datum& b);
  bool move_slowly(const Datum& pointer, const Datum& index, SignedWord distance, Datum& result);

  // In restricted.cpp.
  void watch_restricted(Frame& frame, Data arguments);
  bool check_restricted(Frame& frame, const Instruction& access);

  // In tracing.cpp.
  void trace_comparison(Operation operation, Word a, Word b, std::uint32_t site);
  void trace_cases(const Frame& frame, const Instruction& instruction);
  void trace_texts(Data arguments);

  // In primitives.cpp.
  bool call_primitive(const Routine& routine, Data x);
  bool transfer(Data x, bool may_overlap);
  bool allocate(const Datum& size, Allocator allocator);
  bool release(const Datum& block, Allocator allocator);
  bool check_disjoint(const Datum& a, Word a_size, const Datum& b, Word b_size);
  bool read_text(Datum pointer, std::string& text);
  bool write(Datum pointer, std::uint64_t offset, unsigned width, const Datum& value);
  bool note(const Datum& start, std::uint64_t size);
  bool parse_real(Data x);
  bool format_real(Data x);
  bool call_mathematics(const Routine& routine, Data x);
  bool set_jump(const Datum& buffer);
  bool long_jump(const Datum& buffer, const Datum& value);

  const Program& program_;
  Events& events_;
  Memory& memory_;
  World& world_;
  Run& run_;

  Table<RoutineId, std::unique_ptr<DecodedRoutine>> decoded_;  ///< Each is made for its first call.
  // These never move, and are touched only as far as they are used.
  std::unique_ptr<Registers::Low[]> low_stack_;
  std::unique_ptr<Registers::Rest[]> rest_stack_;
  std::size_t stack_top_ = 0;
  std::vector<ObjectId> locals_;
  std::uint64_t local_bytes_ = 0;
  Results results_;
  std::vector<std::uint8_t> argument_widths_;
  std::span<const TypeId> extra_types_;
  std::vector<std::uint64_t> extra_offsets_;  ///< Where each of those lies in the next.
  ObjectId extra_area_ = ObjectId::none;      ///< Holds the extra arguments of the outermost call.

  Frame* caller_ = nullptr;  ///< The frame, and its instruction, that is calling a primitive.
  const Instruction* call_site_ = nullptr;
  unsigned depth_ = 0;
  std::uint64_t serial_ = 0;
  std::vector<Jump> jump_targets_;
  std::optional<Jump> jump_;

  Table<FunctionId, logic::Monitor> monitors_;
  std::vector<logic::Monitor::Tick> ticks_;
  std::size_t ticks_top_ = 0;
  logic::Monitor::Tick now_ = 0;

  Version version_;
  Variation variation_;
  std::uint64_t step_limit_ = 0;
  bool traces_ = false;
  std::optional<std::uint8_t> only_traced_;
  bool in_trial_ = false;
  int exit_status_ = 0;
  std::uint32_t run_number_ = 0;
  std::vector<std::uint32_t> reported_in_;  ///< For each event, the last run that reported it.
  Sparse<std::uint32_t, 0> traced_;
};

}  // namespace logicov::machine
