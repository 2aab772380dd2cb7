#include "solver/suite/making.h"

#include "machine/plan/editing.h"
#include "machine/plan/slot.h"
#include "solver/suite/checks.h"

#include <algorithm>
#include <ranges>
#include <stdexcept>

namespace logicov::solver {
namespace {

/// Scalar globals that a test reads are set even to their initial values, up to this many.
constexpr std::size_t kMaxShownGlobals = 8;
constexpr std::size_t kMaxUnchangedPlaces = 4;

void add_console(machine::Machine& machine, Plan& plan) {
  const Unit& unit = machine.program().unit;
  const auto is_console = [&](FunctionId id) {
    return unit.functions[id].adapter && unit.functions[id].adapter->is_console;
  };
  const auto ids = unit.functions.ids();
  const auto maker = std::ranges::find_if(ids, is_console);
  if (maker == ids.end() || std::ranges::any_of(plan.calls, is_console, &Call::function)) return;
  const std::vector<machine::EventId> events = machine.run(plan).events;
  Plan watched = plan;
  machine::insert_call(watched, unit, 0, *maker);
  if (const machine::Run& run = machine.run(watched); run.fault || run.events != events) return;
  const Test test = make_test(machine, watched);
  if (test.expected.queries != 0 && test.plan.calls.back().arguments.front() == Value::result(0) &&
      !test.expected.results.back().returned.front().text.empty())
    plan = std::move(watched);
}

void assert_unchanged(machine::Machine& machine, const FunctionIndex& function_index, Plan& plan) {
  const machine::Program& program = machine.program();
  const Unit& unit = program.unit;
  std::size_t count = 0;
  const auto add = [&](std::size_t object, const Place& place) {
    std::vector<Place>& asserted = plan.objects[object].asserted;
    if (std::ranges::count(asserted, place) == 0 && count++ < kMaxUnchangedPlaces) asserted.push_back(place);
  };
  for (const machine::ObjectId id : function_index[plan.calls.back().function].state) {
    const std::optional<GlobalId> global = program.statics[id].global;
    if (!global || unit.globals[*global].is_const || unit.globals[*global].is_library ||
        count >= kMaxUnchangedPlaces)
      continue;
    const TypeId type = unit.globals[*global].type;
    for (const Place& place :
         places_in(unit.types, type, {0, std::min<std::uint64_t>(unit.types[type].size, 8)}))
      add(machine::object_for(plan, unit, *global), place);
  }
  const Call& call = plan.calls.back();
  const std::vector<Parameter>& parameters = unit.functions[call.function].parameters;
  for (std::size_t index = 0; index < parameters.size(); ++index) {
    const Value& argument = call.arguments[index];
    const Type& pointer = unit.types[parameters[index].type];
    if (argument.kind != Value::Kind::object || pointer.kind != TypeKind::pointer ||
        pointer.target_is_const || unit.types[pointer.target].kind == TypeKind::opaque)
      continue;
    const TypeId element = plan.objects[argument.target].element;
    for (const Place& place :
         places_in(unit.types, element, {0, std::min<std::uint64_t>(unit.types[element].size, 64)}))
      add(argument.target, place);
  }
}

}  // namespace

Test make_test(machine::Machine& machine, Plan plan) {
  const Unit& unit = machine.program().unit;
  // To look at a result may be undefined though the call is not.
  const machine::RunOptions options{
      .step_limit = 2 * machine::RunOptions::kMaxSteps,
      .observes = true,
      .takes_notes = unit.is_called_through_adapters() && !machine.run(plan, {.observes = true}).fault};
  const std::size_t getters = options.takes_notes ? add_getters(machine, plan) : 0;
  const std::size_t queries = options.takes_notes ? add_queries(machine, plan, getters) : 0;
  const machine::Run* run = &machine.run(plan, options);
  if (!run->written_globals.empty() ||
      std::ranges::any_of(run->reads, [](const auto& read) { return read.global.has_value(); })) {
    std::vector<machine::Slot> globals = machine::slots_read(unit, plan, *run);
    std::erase_if(globals, [&](const machine::Slot& slot) {
      return slot.kind != machine::Slot::Kind::global ||
             !unit.types[unit.globals[static_cast<GlobalId>(slot.owner)].type].is_number() ||
             (plan.calls.size() > 1 && unit.globals[static_cast<GlobalId>(slot.owner)].is_static);
    });
    for (const machine::Slot& slot : globals | std::views::take(kMaxShownGlobals))
      machine::set_value(unit, plan, slot, machine::value_in(machine.program(), plan, slot));
    for (const GlobalId global : run->written_globals) machine::object_for(plan, unit, global);
    run = &machine.run(plan, options);
  }
  if (run->fault)
    throw std::logic_error("a chosen test fails on line " + std::to_string(run->fault->line) +
                           " when it is run again");
  Test test{.plan = std::move(plan),
            .expected = run->expected,
            .touches_hidden_state = run->touches_hidden_state,
            .leaks = run->leaks,
            .over_aligned = run->over_aligned,
            .checks = getters + queries};
  test.expected.queries = queries;
  return test;
}

Plan with_more_in_view(machine::Machine& machine, const FunctionIndex& function_index, Plan plan) {
  add_console(machine, plan);
  if (!asserts_something(machine.program().unit, make_test(machine, plan)))
    assert_unchanged(machine, function_index, plan);
  return plan;
}

}  // namespace logicov::solver
