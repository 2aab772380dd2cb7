#include "solver/suite/checks.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace logicov::solver {
namespace {

constexpr std::size_t kMaxGetters = 6;
constexpr std::size_t kMaxQueries = 3;
constexpr unsigned kMaxQueriesTried = 12;
constexpr Word kMaxCheckedElements = 4;

std::uint32_t stub_calls(const machine::Run& run) {
  std::uint32_t calls = 0;
  for (const machine::StubUse& use : run.stubs) calls += use.calls;
  return calls;
}

/// Those that the call makes or may change.
std::vector<Value> objects_of(const Unit& unit, const Plan& plan, std::size_t position) {
  const Call& call = plan.calls[position];
  const Adapter& adapter = *unit.functions[call.function].adapter;
  std::vector<Value> objects{Value::result(position)};
  for (std::size_t index = 0; !adapter.is_const && index < adapter.arguments.size(); ++index) {
    const Value& value = call.arguments[index];
    const bool is_moved = adapter.pattern.find(fmt::format("std::move(${})", index)) != std::string::npos;
    if (value.kind == Value::Kind::result && !is_moved && std::ranges::count(objects, value) == 0)
      objects.push_back(value);
  }
  std::erase_if(objects, [&](const Value& object) {
    return !points_to_class(unit.types, unit.result_of(plan.calls[object.target].function));
  });
  return objects;
}

bool has_same_values(const CallResult& one, const CallResult& other) {
  const auto value_of = [](const Observation& seen) { return std::tie(seen.value, seen.text); };
  return one.notes == other.notes && std::ranges::equal(one.returned, other.returned, {}, value_of, value_of);
}

class CheckAdder {
 public:
  CheckAdder(machine::Machine& machine, Plan& plan)
      : machine_(machine), unit_(machine.program().unit), plan_(plan) {
    const machine::Run& run = machine.run(plan);
    stub_calls_ = stub_calls(run);
    returns_ = run.ending == Ending::returns;
  }

  /// Appends the call if it gives something to assert, and does nothing else that a test would notice.
  std::optional<CallResult> add(Call call) {
    if (!returns_) return std::nullopt;
    plan_.calls.push_back(std::move(call));
    const machine::Run& run = machine_.run(plan_, {.observes = true});
    if (!run.fault && run.ending == Ending::returns && stub_calls(run) == stub_calls_ &&
        !(run.expected.results.back().returned.empty() && run.expected.results.back().notes.empty()))
      return run.expected.results.back();
    plan_.calls.pop_back();
    return std::nullopt;
  }

  /// The adapters whose first argument can be `object`.
  [[nodiscard]] std::vector<FunctionId> methods_of(const Value& object) const {
    const TypeId type = unit_.result_of(plan_.calls[object.target].function);
    std::vector<FunctionId> methods;
    std::ranges::copy_if(unit_.functions.ids(), std::back_inserter(methods), [&](FunctionId id) {
      const Function& method = unit_.functions[id];
      return method.adapter && !method.parameters.empty() && method.parameters[0].type == type;
    });
    return methods;
  }

  void add_answers_changed_by(std::size_t focus, const Value& object) {
    std::size_t added = 0;
    unsigned tries = 0;
    for (const FunctionId id : methods_of(object)) {
      const Adapter& adapter = *unit_.functions[id].adapter;
      if (!adapter.is_const || adapter.only_checks || adapter.may_misuse || adapter.needs_source ||
          adapter.arguments.size() < 2 || !adapter.object_type.empty() ||
          unit_.types[unit_.result_of(id)].kind == TypeKind::pointer || added == kMaxQueries)
        continue;
      const std::optional<Call> query = query_about(focus, object, id);
      if (!query || ++tries > kMaxQueriesTried) continue;
      const std::optional<CallResult> after = add(*query);
      if (!after) continue;
      Plan before = plan_;
      before.calls.resize(focus);
      before.calls.push_back(*query);
      const machine::Run& run = machine_.run(before, {.observes = true});
      const bool is_same = !run.fault && run.expected.results.size() > focus &&
                           has_same_values(run.expected.results.back(), *after);
      is_same ? plan_.calls.pop_back() : static_cast<void>(++added);
    }
  }

  void add_elements(const Value& object) {
    Word count = 0;
    for (const FunctionId id : methods_of(object)) {
      const Adapter& adapter = *unit_.functions[id].adapter;
      if (!adapter.only_checks || !adapter.object_type.empty()) continue;
      if (adapter.arguments.size() == 1) {
        const std::optional<CallResult> result = add({id, {object}});
        if (result && !result->returned.empty()) count = result->returned.front().value.bits;
        continue;
      }
      for (Word index = 0; index < std::min(count, kMaxCheckedElements); ++index)
        add({id, {object, Value::number(index + 1 == kMaxCheckedElements ? count - 1 : index)}});
    }
  }

 private:
  /// A call of `method` with the latest arguments that the test has passed as those types.
  [[nodiscard]] std::optional<Call> query_about(std::size_t focus, const Value& object,
                                                FunctionId method) const {
    Call query{method, {object}};
    for (const Parameter& wanted : unit_.functions[method].parameters | std::views::drop(1)) {
      std::optional<Value> found;
      for (const Call& call : std::span(plan_.calls).first(focus + 1)) {
        const std::vector<Parameter>& parameters = unit_.functions[call.function].parameters;
        auto same = std::ranges::find_if(parameters, [&](const Parameter& one) {
          return one.type == wanted.type && one.name == wanted.name;
        });
        if (same == parameters.end()) same = std::ranges::find(parameters, wanted.type, &Parameter::type);
        if (same != parameters.end()) found = call.arguments[same - parameters.begin()];
      }
      if (!found && !unit_.types[wanted.type].is_number()) return std::nullopt;
      query.arguments.push_back(found.value_or(Value{}));
    }
    return query;
  }

  machine::Machine& machine_;
  const Unit& unit_;
  Plan& plan_;
  std::uint32_t stub_calls_ = 0;
  bool returns_ = false;
};

}  // namespace

std::size_t add_getters(machine::Machine& machine, Plan& plan) {
  const Unit& unit = machine.program().unit;
  const std::size_t count = plan.calls.size();
  CheckAdder adder(machine, plan);
  for (const Value& object : objects_of(unit, plan, count - 1)) {
    for (const FunctionId id : adder.methods_of(object)) {
      if (unit.functions[id].adapter->is_getter && plan.calls.size() < count + kMaxGetters)
        adder.add({id, {object}});
    }
  }
  return plan.calls.size() - count;
}

std::size_t add_queries(machine::Machine& machine, Plan& plan, std::size_t getters) {
  const Unit& unit = machine.program().unit;
  const std::size_t count = plan.calls.size();
  const std::size_t focus = count - 1 - getters;
  CheckAdder adder(machine, plan);
  for (const Value& object : objects_of(unit, plan, focus)) {
    if (object.target != focus) adder.add_answers_changed_by(focus, object);
    adder.add_elements(object);
  }
  for (std::size_t call = 0; call < focus; ++call) {
    if (unit.functions[plan.calls[call].function].adapter->is_console)
      adder.add_elements(Value::result(call));
  }
  return plan.calls.size() - count;
}

}  // namespace logicov::solver
