#include "solver/symbolic/explore.h"

#include <limits>

#include "solver/symbolic/plan_world.h"

namespace logicov {
namespace {

class PlanRunner {
 public:
  PlanRunner(const Program& program, Terms& terms, Holes& holes, Bounds bounds, bool follows)
      : program_(program),
        holes_(holes),
        ledger_(terms),
        world_(program, ledger_, holes, follows),
        explorer_(program, ledger_, world_, bounds, nullptr, follows ? &holes.valuation() : nullptr) {}

  Trace run() {
    const std::vector<Call>& calls = holes_.plan().calls;
    for (std::size_t index = 0; index < calls.size() && make_call(index); ++index) {
    }
    ledger_.trace.memory_steps = world_.history().work();
    return std::move(ledger_.trace);
  }

 private:
  bool make_call(std::size_t index) {
    Terms& terms = ledger_.terms;
    const Call& call = holes_.plan().calls[index];
    const Function& function = program_.unit.functions[call.function];
    Explorer::Results results;
    for (std::uint32_t round = 0; round < call.repeats; ++round) {
      if (function.assumption) {
        results = invoke(*function.assumption, index);
        if (!results) return false;
        const Term holds = terms.negate(terms.equals(results->at(0), 0));
        ledger_.require(state_, holds);
        ledger_.trace.path.push_back(holds);
      }
      const Guard before = state_.guard;
      results = invoke(call.function, index);
      // Only the last call of a test may end the process.
      if (index + 1 < holes_.plan().calls.size())
        ledger_.require({before}, results ? ledger_.guards.term(state_.guard) : Term::no);
      if (!results || !ledger_.trace.is_whole) return false;
    }
    returned_.push_back(results && !results->empty() ? results->front() : Term::no);
    return true;
  }

  Explorer::Results invoke(FunctionId function, std::size_t call) {
    const Types& types = program_.unit.types;
    const Type& signature = types[program_.unit.functions[function].type];
    const Call& planned = holes_.plan().calls[call];
    std::vector<Term> registers;
    if (signature.result_passing.by_address) {
      registers.push_back(world_.new_local(
          state_, ledger_.terms.constant(types[signature.target].size, kPointerWidth), false));
    }
    for (std::size_t index = 0; index < planned.arguments.size(); ++index) {
      const Value& value = planned.arguments[index];
      if (value.kind == Value::Kind::result) {
        registers.push_back(returned_[value.target]);
        continue;
      }
      const bool is_extra = index >= signature.parameters.size();
      const Slot slot = Slot::argument(program_.unit, holes_.plan(), call, index);
      const Passing passing =
          is_extra ? Passing{.pieces = {{0, slot.place.width}}} : signature.parameter_passing[index];
      for (const Term part : world_.pass(state_, slot, passing, value)) registers.push_back(part);
    }
    return explorer_.call(state_, *program_.routine_of[function], registers, {});
  }

  const Program& program_;
  Holes& holes_;
  Ledger ledger_;
  PlanWorld world_;
  Explorer explorer_;
  State state_;
  std::vector<Term> returned_;
};

}  // namespace

Trace explore_plan(const Program& program, Terms& terms, Holes& holes, Bounds bounds) {
  return PlanRunner(program, terms, holes, bounds, false).run();
}

Trace follow_plan(const Program& program, Terms& terms, Holes& holes, std::uint64_t steps) {
  return PlanRunner(program, terms, holes, {std::numeric_limits<unsigned>::max(), steps}, true).run();
}

OpenTrace explore_every_call(const Program& program, Terms& terms, Premises& premises, FunctionId function,
                             Bounds bounds) {
  Ledger ledger(terms);
  OpenWorld world(program, ledger, premises);
  Explorer explorer(program, ledger, world, bounds, &world);
  const RoutineId id = *program.routine_of[function];
  const Routine& routine = program.routines[id];
  std::vector<Term> parameters;
  for (const Register parameter : routine.list(routine.parameters))
    parameters.push_back(world.parameter(routine.widths[parameter]));

  State state;
  if (program.unwinding != ObjectId::none)
    world.store(state, world.address(address_of(program.unwinding)), {1}, terms.constant(0, 8));
  if (const std::optional<FunctionId> assumption = program.unit.functions[function].assumption) {
    const RoutineId check = *program.routine_of[*assumption];
    const std::size_t hidden =
        program.unit.types[program.unit.functions[function].type].result_passing.by_address ? 1 : 0;
    // A hidden result pointer can push a record out of its registers; the assumption is then not used.
    if (parameters.size() ==
        hidden + program.routines[check].list(program.routines[check].parameters).size()) {
      State scratch;
      const Explorer::Results holds =
          explorer.call(scratch, check, std::span(parameters).subspan(hidden), std::array{32U});
      const Term is_met =
          holds ? terms.both(ledger.trace.is_clean, terms.negate(terms.equals(holds->at(0), 0))) : Term::no;
      ledger.trace.is_clean = terms.implies(premises.user_assumptions, is_met);
    }
  }
  explorer.call(state, id, parameters, {});
  ledger.trace.memory_steps = world.history().work();
  return {std::move(ledger.trace), world.facts(), world.relies_on_bounds(), std::move(parameters)};
}

}  // namespace logicov
