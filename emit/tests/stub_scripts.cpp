#include "emit/tests/stub_scripts.h"

#include <fmt/format.h>

#include <algorithm>

#include "emit/tests/form_text.h"
#include "emit/tests/plan_queries.h"

namespace logicov::emit {
namespace {

/// The name of a stub's parameter within an action, which hides no variable of the test.
std::string action_parameter(const PlanExpressions& expressions, FunctionId stub, std::size_t index) {
  const std::vector<Parameter>& parameters = expressions.unit().functions[stub].parameters;
  std::string name =
      index < parameters.size() ? identifier(parameters[index].name) : fmt::format("arg{}", index + 1);
  while (expressions.variables().pool().has(name)) name += '_';
  return name;
}

tree::Expression target_of(const PlanExpressions& expressions, FunctionId stub, const Answer::Write& write) {
  const Unit& unit = expressions.unit();
  if (write.global) {
    return expressions.place_in(expressions.names()[*write.global], false, unit.globals[*write.global].type,
                                write.cell.place);
  }
  const TypeId pointer = unit.types[unit.functions[stub].type].parameters[write.parameter];
  const TypeId element = pointee_of(unit.types, pointer);
  std::string base = action_parameter(expressions, stub, write.parameter);
  if (element != unit.types[pointer].target)
    base = fmt::format("reinterpret_cast<{}>({})", expressions.names().declare(element, "*"), base);
  return expressions.place_in(base, true, element, write.cell.place);
}

tree::StubActions::Action action_for(const PlanExpressions& expressions, FunctionId stub,
                                     const Answer& answer) {
  const Type& signature = expressions.unit().types[expressions.unit().functions[stub].type];
  tree::StubActions::Action action;
  for (std::size_t index = 0; index < signature.parameters.size(); ++index) {
    const bool is_used = std::ranges::any_of(
        answer.writes, [&](const Answer::Write& write) { return !write.global && write.parameter == index; });
    action.parameters.push_back(expressions.names().declare(
        signature.parameters[index], is_used ? action_parameter(expressions, stub, index) : ""));
  }
  for (const Answer::Write& write : answer.writes) {
    action.body.emplace_back(tree::Assignment{target_of(expressions, stub, write),
                                              expressions.value(write.cell.place, write.cell.value)});
  }
  return action;
}

bool writes_the_same(const tree::StubActions::Action& one, const tree::StubActions::Action& other) {
  const auto assignment = [](const tree::Statement& statement) {
    const auto& [target, value] = std::get<tree::Assignment>(statement);
    return std::pair(target, value);
  };
  return std::ranges::equal(one.body, other.body, {}, assignment, assignment);
}

/// Nothing if no argument needs to be matched. `log` is null if the calls are not asserted.
std::optional<std::vector<tree::MockExpectation::Argument>> matched_arguments(
    const PlanExpressions& expressions, const StandIn& method, const StubLog* log) {
  std::vector<tree::MockExpectation::Argument> arguments;
  for (const StandIn::Parameter& parameter : method.parameters)
    arguments.push_back({.type = method.is_overloaded ? parameter.type : ""});
  if (method.is_overloaded) return arguments;
  if (log == nullptr || log->calls_at_end != 1) return std::nullopt;

  bool has_value = false;
  for (const StubLog::Argument& seen : log->arguments) {
    if (seen.observed.value.kind != Value::Kind::number ||
        expressions.unit().types[seen.observed.place.type].kind == TypeKind::floating)
      continue;
    const auto parameter = std::ranges::find(method.parameters, std::optional<std::size_t>(seen.parameter),
                                             &StandIn::Parameter::forwarded);
    arguments[parameter - method.parameters.begin()].value =
        expressions.value(seen.observed.place, seen.observed.value);
    has_value = true;
  }
  return has_value ? std::optional(arguments) : std::nullopt;
}

}  // namespace

tree::StubResults stub_results(const PlanExpressions& expressions, const Script& script) {
  const Unit& unit = expressions.unit();
  tree::StubResults results{expressions.names()[script.stub]};
  if (std::ranges::all_of(script.answers, [](const Answer& answer) { return answer.result.is_zero(); }))
    return results;
  const TypeId type = unit.result_of(script.stub);
  const StandIn* stand_in = unit.stand_in_for(script.stub);
  std::vector<tree::Expression>& values = results.values;
  for (const Answer& answer : script.answers) {
    if (stand_in != nullptr && stand_in->result) {
      const FormValue result = value_in(unit, expressions.plan(), *stand_in->result, answer.result);
      values.push_back(
          literal_of(expressions.names(), result, unit.forms[result.form].kind != Form::Kind::text));
    } else {
      values.push_back(expressions.value({0, unit.types[type].width, type}, answer.result));
    }
  }
  while (values.size() > 1 && values.back() == values.end()[-2]) values.pop_back();
  return results;
}

tree::StubActions stub_actions(const PlanExpressions& expressions, const Script& script) {
  tree::StubActions result{expressions.names()[script.stub]};
  if (std::ranges::all_of(script.answers, [](const Answer& answer) { return answer.writes.empty(); }))
    return result;
  std::vector<tree::StubActions::Action>& actions = result.actions;
  for (const Answer& answer : script.answers) actions.push_back(action_for(expressions, script.stub, answer));
  while (actions.size() > 1 && writes_the_same(actions.back(), actions.end()[-2])) actions.pop_back();
  return result;
}

tree::Block mock_expectations(const PlanExpressions& expressions, std::size_t index, Framework framework) {
  const Unit& unit = expressions.unit();
  const Test& test = expressions.test();
  const Adapter* adapter = adapter_of(unit, test.plan.calls[index]);
  if (adapter == nullptr || adapter->mock.empty()) return {};
  const std::string& result = expressions.variables().result(index);
  const tree::Expression object =
      adapter->is_constructor ? result : fmt::format("static_cast<{}&>(*{})", adapter->mock, result);
  tree::Block block;
  for (const StandIn& method : unit.stand_ins) {
    if (method.mock != adapter->mock || !is_mocked(unit, method.stub, framework)) continue;
    const auto found = std::ranges::find(test.expected.stubs, method.stub, &StubLog::stub);
    const StubLog* log = found == test.expected.stubs.end() ? nullptr : &*found;
    const Script* script = test.plan.script_of(method.stub);
    if (log == nullptr && script == nullptr) continue;

    tree::MockExpectation expectation{object, method.method, matched_arguments(expressions, method, log)};
    if (script != nullptr) expectation.results = stub_results(expressions, *script).values;
    if (log != nullptr) {
      expectation.calls = log->calls_at_end;
      if (expectation.results.size() > log->calls_at_end) expectation.results.resize(log->calls_at_end);
    }
    block.emplace_back(std::move(expectation));
  }
  if (test.leaks && !block.empty()) block.emplace_back(tree::MockLeak{object});
  return block;
}

}  // namespace logicov::emit
