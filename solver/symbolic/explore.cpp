#include "solver/symbolic/explore.h"

#include <limits>

#include "solver/symbolic/plan_world.h"

namespace logicov::solver {
namespace {

Term differ(Terms& terms, const std::vector<Term>& a, const std::vector<Term>& b) {
  Term any = Term::no;
  for (std::size_t index = 0; index < std::min(a.size(), b.size()); ++index)
    any = terms.either(any, terms.test(machine::Op::not_equal, a[index], b[index]));
  return any;
}

/// Any arguments, and no exception on its way.
std::vector<Term> start_call(const machine::Program& program, OpenWorld& world, Terms& terms,
                             const machine::Routine& routine, State& state) {
  std::vector<Term> parameters;
  for (const machine::Register parameter : routine.list(routine.parameters))
    parameters.push_back(world.parameter(routine.widths[parameter]));
  if (program.unwinding != machine::ObjectId::none)
    world.store(state, world.address(machine::address_of(program.unwinding)), {1}, terms.constant(0, 8));
  return parameters;
}

class PlanRunner {
 public:
  PlanRunner(const machine::Program& program, Terms& terms, Holes& holes, Bounds bounds, bool follows,
             Version version = {})
      : program_(program),
        holes_(holes),
        recorder_(terms),
        world_(program, recorder_, holes, follows),
        executor_(program, recorder_, world_, bounds, nullptr, follows ? &holes.valuation() : nullptr) {
    executor_.set_version(version);
  }

  Trace run() {
    const std::vector<Call>& calls = holes_.plan().calls;
    for (std::size_t index = 0; index < calls.size() && make_call(index); ++index) {
    }
    recorder_.trace.memory_steps = world_.history().work();
    return std::move(recorder_.trace);
  }

  /// After both have run.
  Term differs_from(PlanRunner& other) {
    Terms& terms = recorder_.terms;
    Term any = differ(terms, results_, other.results_);
    std::set<PlanWorld::Output> outputs = world_.outputs();
    outputs.insert(other.world_.outputs().begin(), other.world_.outputs().end());
    for (const PlanWorld::Output& output : outputs)
      any = terms.either(any, differ(terms, {world_.value_at(state_, output)},
                                     {other.world_.value_at(other.state_, output)}));
    return terms.either(differ(terms, {returns_, world_.calls()}, {other.returns_, other.world_.calls()}),
                        terms.both(returns_, any));
  }

 private:
  bool make_call(std::size_t index) {
    const Call& call = holes_.plan().calls[index];
    SymbolicExecutor::Results results;
    for (std::uint32_t round = 0; round < call.repeats; ++round) {
      const Guard before = state_.guard;
      results = invoke(call.function, index);
      returns_ = results ? recorder_.guards.term(state_.guard) : Term::no;
      // Only the last call of a test may end the process.
      if (index + 1 < holes_.plan().calls.size())
        recorder_.require({before}, results ? recorder_.guards.term(state_.guard) : Term::no);
      if (!results || !recorder_.trace.is_whole) return false;
    }
    if (results) results_.insert(results_.end(), results->begin(), results->end());
    returned_.push_back(results && !results->empty() ? results->front() : Term::no);
    return true;
  }

  SymbolicExecutor::Results invoke(FunctionId function, std::size_t call) {
    const Types& types = program_.unit.types;
    const Type& signature = types[program_.unit.functions[function].type];
    const Call& planned = holes_.plan().calls[call];
    std::vector<Term> registers;
    if (signature.result_passing.by_address) {
      registers.push_back(world_.new_local(
          state_, recorder_.terms.constant(types[signature.target].size, machine::kPointerWidth), false));
    }
    for (std::size_t index = 0; index < planned.arguments.size(); ++index) {
      const Value& value = planned.arguments[index];
      if (value.kind == Value::Kind::result) {
        registers.push_back(returned_[value.target]);
        continue;
      }
      const bool is_extra = index >= signature.parameters.size();
      const machine::Slot slot = machine::Slot::argument(program_.unit, holes_.plan(), call, index);
      const Passing passing =
          is_extra ? Passing{.pieces = {{0, slot.place.width}}} : signature.parameter_passing[index];
      for (const Term part : world_.pass(state_, slot, passing, value)) registers.push_back(part);
    }
    return executor_.call(state_, *program_.routine_of[function], registers, {});
  }

  const machine::Program& program_;
  Holes& holes_;
  TraceRecorder recorder_;
  PlanWorld world_;
  SymbolicExecutor executor_;
  State state_;
  std::vector<Term> returned_;
  std::vector<Term> results_;  ///< All registers of all calls.
  Term returns_ = Term::no;
};

}  // namespace

Trace explore_plan(const machine::Program& program, Terms& terms, Holes& holes, Bounds bounds,
                   Version version) {
  return PlanRunner(program, terms, holes, bounds, false, version).run();
}

Trace follow_plan(const machine::Program& program, Terms& terms, Holes& holes, std::uint64_t steps) {
  return PlanRunner(program, terms, holes, {std::numeric_limits<unsigned>::max(), steps}, true).run();
}

OpenTrace explore_every_call(const machine::Program& program, Terms& terms, Premises& premises,
                             FunctionId function, Bounds bounds, Version version) {
  TraceRecorder recorder(terms);
  OpenWorld world(program, recorder, premises);
  SymbolicExecutor executor(program, recorder, world, bounds, &world);
  executor.set_version(version);
  if (!version.is_plain()) world.forgo_explanations();
  State state;
  std::vector<Term> parameters =
      start_call(program, world, terms, program.routines[*program.routine_of[function]], state);

  executor.call(state, *program.routine_of[function], parameters, {});
  recorder.trace.memory_steps = world.history().work();
  return {std::move(recorder.trace), world.facts(), std::move(parameters)};
}

OpenTrace explore_calls_along(const machine::Program& program, Terms& terms, Premises& premises,
                              std::span<const machine::Routine* const> chain, Bounds bounds) {
  TraceRecorder recorder(terms);
  OpenWorld world(program, recorder, premises);
  world.forgo_explanations();
  SymbolicExecutor executor(program, recorder, world, bounds, &world);
  executor.note_calls_along(chain);
  State state;
  const std::vector<Term> parameters = start_call(program, world, terms, *chain.front(), state);
  executor.call(state, program.statics[chain.front()->object].routine.value(), parameters, {});
  return {std::move(recorder.trace), world.facts()};
}

Term meets_assumptions(const machine::Program& program, Terms& terms, FunctionId function) {
  Premises premises(terms);
  TraceRecorder recorder(terms);
  OpenWorld world(program, recorder, premises);
  world.forgo_explanations();
  const FunctionId check = program.unit.functions[function].assumption.value();
  State state;
  const std::vector<Term> parameters =
      start_call(program, world, terms, program.routines[*program.routine_of[check]], state);
  const SymbolicExecutor::Results holds =
      SymbolicExecutor(program, recorder, world, {}, &world)
          .call(state, *program.routine_of[check], parameters, std::array{32U});
  if (!recorder.trace.is_whole) return Term::yes;
  return holds ? terms.negate(terms.equals(holds->at(0), 0)) : Term::no;
}

Term meets_contracts(const machine::Program& program, Terms& terms, const machine::Routine& routine) {
  Premises premises(terms);
  TraceRecorder recorder(terms);
  OpenWorld world(program, recorder, premises);
  world.forgo_explanations();
  std::vector<Term> parameters;
  Term all = Term::yes;
  for (const auto& [index, id] : routine.contracts) {
    if (program.unit.contracts[index].is_promise()) continue;
    const machine::Routine& check = program.routines[id];
    const std::span<const machine::Register> own = check.list(check.parameters);
    while (parameters.size() < own.size())
      parameters.push_back(world.parameter(check.widths[own[parameters.size()]]));
    // A stub may change memory between its call and its return.
    State state;
    if (program.unit.contracts[index].is_on_return) world.synchronise(state);
    const SymbolicExecutor::Results holds = SymbolicExecutor(program, recorder, world, {}, &world)
                                                .call(state, id, std::span(parameters).first(own.size()),
                                                      std::array{program.unit.target.int_width});
    if (!recorder.trace.is_whole) return Term::yes;
    all = terms.both(all, holds ? terms.negate(terms.equals(holds->at(0), 0)) : Term::no);
  }
  return all;
}

Duel duel_in_plan(const machine::Program& program, Terms& terms, Holes& holes, Bounds bounds,
                  MutantId mutant) {
  PlanRunner original(program, terms, holes, bounds, false);
  const Trace first = original.run();
  PlanRunner changed(program, terms, holes, {bounds.rounds, kTwinCost * bounds.steps}, false,
                     Version::of(mutant));
  const Trace second = changed.run();
  const Term differs = original.differs_from(changed);
  return {terms.both(terms.both(first.is_clean, second.is_clean), differs),
          terms.both(first.is_clean, terms.negate(second.is_clean)), first.hit_bound || second.hit_bound,
          first.work() + second.work()};
}

Duel duel_in_every_call(const machine::Program& program, Terms& terms, Premises& premises, Bounds bounds,
                        MutantId mutant) {
  const FunctionId function = program.unit.mutants[mutant].function;
  TraceRecorder recorder(terms);
  OpenWorld world(program, recorder, premises);
  SymbolicExecutor executor(program, recorder, world, {bounds.rounds, (1 + kTwinCost) * bounds.steps},
                            &world);
  executor.be_exact();
  world.forgo_explanations();
  State first;
  const std::vector<Term> parameters =
      start_call(program, world, terms, program.routines[*program.routine_of[function]], first);
  State second = first;

  Trace& trace = recorder.trace;
  const SymbolicExecutor::Results expected =
      executor.call(first, *program.routine_of[function], parameters, {});
  const Term is_cut = std::exchange(trace.is_cut, Term::no);
  const Term is_clean = std::exchange(trace.is_clean, Term::yes);
  executor.set_version(Version::of(mutant));
  world.doubt_accesses();
  const SymbolicExecutor::Results given =
      executor.call(second, *program.routine_of[function], parameters, {});
  if (!expected || !given || !trace.is_whole) return {Term::yes, Term::yes, trace.hit_bound, trace.work()};

  const Term differs = terms.either(differ(terms, *expected, *given), world.differ(first, second));
  const Term fails =
      terms.either(is_cut, terms.both(is_clean, terms.either(trace.is_cut, terms.negate(trace.is_clean))));
  return {terms.both(is_clean, differs), fails, trace.hit_bound, trace.work(), world.facts()};
}

Duel duel_in_lockstep(const machine::Program& program, Terms& terms, Premises& premises, std::uint64_t steps,
                      MutantId mutant) {
  const machine::RoutineId original = *program.routine_of[program.unit.mutants[mutant].function];
  const machine::Routine& twin = program.routines[program.routine_in(Version::of(mutant), original)];
  if (twin.kind != machine::Routine::Kind::defined || twin.is_inexact ||
      program.routines[original].is_inexact || &twin == &program.routines[original])
    return {Term::yes};
  TraceRecorder recorder(terms);
  OpenWorld world(program, recorder, premises);
  world.forgo_explanations();
  SymbolicExecutor executor(program, recorder, world, {0, steps}, &world);
  Lockstep lockstep(recorder, world);
  State state;
  const std::vector<Term> parameters = start_call(program, world, terms, twin, state);
  executor.call_in_lockstep(lockstep, state, twin, parameters);

  Trace& trace = recorder.trace;
  const Term is_clean = std::exchange(trace.is_clean, Term::yes);
  executor.set_version(Version::of(mutant));
  world.doubt_accesses();
  lockstep.turn_to_mutant();
  executor.call_in_lockstep(lockstep, state, twin, parameters);
  if (!trace.is_whole || lockstep.differs() == Term::yes)
    return {Term::yes, Term::yes, !trace.is_whole, trace.work()};
  return {terms.both(is_clean, lockstep.differs()), terms.both(is_clean, terms.negate(trace.is_clean)),
          trace.hit_bound, trace.work(), world.facts()};
}

}  // namespace logicov::solver
