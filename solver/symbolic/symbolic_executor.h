// Runs routines over terms. All paths are run at once and merged wherever they join, so the result is
// one formula; loops are unrolled round by round.
#pragma once

#include <map>

#include <set>
#include "solver/symbolic/invariant_guesses.h"
#include "solver/symbolic/lockstep.h"
#include "solver/symbolic/open_world.h"

namespace logicov::solver {

struct Bounds {
  unsigned rounds = 4;  ///< Of a loop, or levels of a recursion, that depend on the inputs.
  std::uint64_t steps = 20'000;
};

class SymbolicExecutor {
 public:
  /// With an `open_world`, what lies past the bounds is over-approximated, and only the passages of
  /// the outermost call are noted. Otherwise it is cut off. With a `guide`, only its path is run.
  SymbolicExecutor(const machine::Program& program, TraceRecorder& recorder, Setting& setting, Bounds bounds,
                   OpenWorld* open_world = nullptr, Valuation* guide = nullptr)
      : program_(program),
        recorder_(recorder),
        terms_(recorder.terms),
        setting_(setting),
        bounds_(bounds),
        open_world_(open_world),
        guide_(guide) {}

  void set_version(Version version) { version_ = version; }
  /// From now on nothing is approximated: a path that would need that ends, and joins `Trace::is_cut`.
  void be_exact() { is_exact_ = true; }

  /// A proof notes the passages of the last of these routines instead, where each has called the next.
  void note_calls_along(std::span<const machine::Routine* const> chain) { chain_ = chain; }

  /// Runs one side of a comparison. `twin` has the switch of the mutant.
  void call_in_lockstep(Lockstep& lockstep, State state, const machine::Routine& twin,
                        std::span<const Term> arguments);

  using Results = std::optional<std::vector<Term>>;

  /// Nothing if no path returns. Otherwise `state` is that of the paths that do.
  Results call(State& state, machine::RoutineId routine, std::span<const Term> arguments,
               Setting::Widths results);

 private:
  /// A path, or several merged, with the values that it brings to a block's phis or to a caller.
  struct Arrival {
    State state;
    std::vector<Term> values;
  };
  using Arrivals = std::vector<Arrival>;

  struct Frame {
    const machine::Routine& routine;
    std::vector<Term> registers;
    std::map<machine::BlockIndex, Arrivals> pending;
    Arrivals leaving;
    std::map<machine::Register, std::vector<Letter>> rows;
    std::map<machine::Register, Term>
        overflows;  ///< For each row: a copy has overflowed, so that there is no row.
    std::vector<Term> locals;
    Term variadic{};
    std::size_t visits = 0;  ///< Its list in the trace.
  };

  /// What a round of a loop shows that starts with nothing known.
  struct Rehearsal {
    OpenWorld::Footprint written;
    std::vector<OpenWorld::Load> places;  ///< Those that every round reads at the same address.
    std::vector<LoopVariable> variables;  ///< For the phis, and then for the places.
    std::vector<Term> guesses;
  };

  static Access access_of(const machine::Instruction& instruction);
  Results run(State& state, const machine::Routine& routine, std::span<const Term> arguments);
  void run_blocks(Frame& frame, machine::BlockIndex begin, machine::BlockIndex end);

  void run_block(Frame& frame, machine::BlockIndex block, Arrival arrival);
  bool step(Frame& frame, State& state, const machine::Instruction& now);
  void end_block(Frame& frame, State state, const machine::Instruction& now);
  void follow(Frame& frame, State state, std::uint32_t edge, Term condition);
  Arrival take(Frame& frame, machine::BlockIndex block);
  Arrival merge(Arrivals arrivals);
  Term compute(machine::Operation operation, Term a, Term b);
  Term compare_pointers(machine::Operation operation, Term a, Term b);
  /// Stores a scalar, in the target's byte order.
  void store(State& state, Term address, Access access, Term value);
  Term is_defined(machine::Operation operation, Term a, Term b);
  void check(const State& state, const machine::Instruction& now, Term holds);
  Results call_unchecked(State& state, const machine::Routine& routine, std::span<const Term> arguments,
                         Setting::Widths results);
  /// When a function of the user's conditions gives `value`.
  Term gives(const State& state, machine::RoutineId check, std::span<const Term> arguments, bool value);
  /// `results` are set on return.
  void apply_contracts(const State& state, const machine::Routine& routine, std::span<const Term> arguments,
                       const Results& results);
  void bound_result(const State& state, const machine::Routine& stub, std::span<const Term> arguments,
                    Term result);
  /// Other threads, devices or operands may have written to memory. Returns false if the path ends here.
  bool synchronise(State& state, const Reason& what);
  bool call_from(Frame& frame, State& state, const machine::Instruction& now);
  Results call_through(State& state, Term pointer, std::span<const Term> arguments, Setting::Widths widths);
  Results skip(State& state, bool is_pure, Setting::Widths results, const Reason& what);
  Term lay_out_variadic(State& state, Frame& frame, std::span<const Term> arguments);
  /// Whether the path ends here because the run is exact.
  bool is_cut_at(const State& state);
  [[nodiscard]] std::uint64_t steps() const;
  [[nodiscard]] bool notes_passages() const;

  /// Whether the frames are the start of `chain_`.
  [[nodiscard]] bool is_on_chain() const;

  // In loops.cpp.
  void run_loop(Frame& frame, machine::BlockIndex header);
  void run_round(Frame& frame, machine::BlockIndex header, Arrival arrival);
  void run_any_round(Frame& frame, machine::BlockIndex header, Arrival arrival);
  std::optional<Arrival> take_next_round(Frame& frame, machine::BlockIndex header);
  void end_round_in_lockstep(machine::BlockIndex header, const std::optional<Arrival>& next);
  void forget_values(Arrival& arrival);
  Rehearsal rehearse(Frame& frame, machine::BlockIndex header, const Arrival& first);
  std::vector<Term> values_of(const Rehearsal& rehearsal, const Arrival& arrival);
  std::vector<Term> guesses_at(const Rehearsal& rehearsal, const Arrival& arrival);

  // In lockstep.cpp.
  [[nodiscard]] bool is_in_lockstep() const;
  bool step_in_lockstep(Frame& frame, State& state, const machine::Instruction& now);

  // In probes.cpp.
  void note(const State& state, ProbeId probe, std::vector<Letter> letters);
  void note_visit(Frame& frame, const State& state, PointId point);
  void note_clause(Frame& frame, const State& state, const machine::Instruction& now);
  void note_cases(const State& state, const Switch& statement, Term value);
  void run_copy(Frame& frame, const State& state, const machine::Instruction& now);
  void add_letter(Frame& frame, const machine::Instruction& now, Letter letter);

  // In primitives.cpp.
  Results call_primitive(State& state, const machine::Routine& routine, std::span<const Term> x,
                         Setting::Widths results);
  Results call_hook(State& state, machine::Primitive hook, std::span<const Term> x);
  Results call_mathematics(State& state, const machine::Routine& routine, std::span<const Term> x,
                           unsigned width);

  const machine::Program& program_;
  TraceRecorder& recorder_;
  Terms& terms_;
  Setting& setting_;
  Bounds bounds_;
  OpenWorld* open_world_;
  Valuation* guide_;

  Version version_;
  Lockstep* lockstep_ = nullptr;
  std::span<const machine::Routine* const> chain_;
  bool is_exact_ = false;
  bool is_in_handler_ = false;
  std::set<PointId> rehearsed_;  ///< The points that rehearsals of the outermost call have passed.
  std::vector<Frame*> frames_;
  std::vector<Guard> entry_guards_;  ///< Of each frame.
  bool is_rehearsing_ = false;       ///< A loop's body is being run only to learn what it writes.
};

}  // namespace logicov::solver
