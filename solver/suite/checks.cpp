#include "solver/suite/checks.h"
#include <fmt/format.h>

namespace logicov::solver {
namespace {

constexpr std::size_t kMaxChecks = 6;

std::uint32_t stub_calls(const machine::Run& run) {
  std::uint32_t calls = 0;
  for (const machine::StubUse& use : run.stubs) calls += use.calls;
  return calls;
}

}  // namespace

std::size_t add_checks(machine::Machine& machine, Plan& plan) {
  const Unit& unit = machine.program().unit;
  const std::size_t count = plan.calls.size();
  const machine::Run& before = machine.run(plan);
  const std::uint32_t calls = stub_calls(before);
  if (before.ending != Ending::returns) return 0;

  std::vector<Value> objects{Value::result(count - 1)};
  const Adapter& adapter = *unit.functions[plan.calls.back().function].adapter;
  for (std::size_t index = 0; !adapter.is_const && index < adapter.arguments.size(); ++index) {
    const Value& value = plan.calls.back().arguments[index];
    const bool is_moved = adapter.pattern.find(fmt::format("std::move(${})", index)) != std::string::npos;
    if (value.kind == Value::Kind::result && !is_moved && std::ranges::count(objects, value) == 0)
      objects.push_back(value);
  }
  for (const Value& object : objects) {
    const TypeId type = unit.result_of(plan.calls[object.target].function);
    for (const FunctionId id : unit.functions.ids()) {
      const Function& getter = unit.functions[id];
      if (!getter.adapter || !getter.adapter->is_getter || getter.parameters[0].type != type ||
          !points_to_class(unit.types, type) || plan.calls.size() == count + kMaxChecks)
        continue;
      plan.calls.push_back({id, {object}});
      const machine::Run& run = machine.run(plan, {.observes = true});
      const bool shows_something =
          !run.fault && run.ending == Ending::returns &&
          !(run.expected.results.back().returned.empty() && run.expected.results.back().notes.empty());
      if (!shows_something || stub_calls(run) != calls) plan.calls.pop_back();
    }
  }
  return plan.calls.size() - count;
}

}  // namespace logicov::solver
