#include "emit/tests/stub_scripts.h"

#include <fmt/format.h>

#include <fmt/ranges.h>
#include <algorithm>

#include "emit/tests/form_text.h"
#include "emit/tests/plan_queries.h"
#include "model/stubs.h"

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
  const Unit& unit = expressions.unit();
  const Type& signature = unit.types[unit.functions[stub].type];
  tree::StubActions::Action action;
  std::vector<bool> is_used(signature.parameters.size());
  const auto use = [&](std::size_t index) {
    is_used[index] = true;
    return action_parameter(expressions, stub, index);
  };
  for (const Answer::Write& write : answer.writes) {
    if (kind_of(unit, stub, write) != WriteKind::stored) continue;
    if (!write.global) use(write.parameter);
    action.body.emplace_back(tree::Assignment{target_of(expressions, stub, write),
                                              expressions.value(write.cell.place, write.cell.value)});
  }
  for (const CallBack& call : calls_back_in(unit, stub, answer)) {
    std::vector<std::string> arguments;
    for (const auto& [value, forwarded] : call.arguments) {
      const TypeId type = unit.types[call.signature].parameters[arguments.size()];
      arguments.push_back(forwarded ? use(*forwarded)
                                    : expressions.value({0, unit.types[type].width, type}, value));
    }
    action.body.emplace_back(
        tree::Evaluation{fmt::format("{}({})", use(call.parameter), fmt::join(arguments, ", "))});
  }
  for (std::size_t index = 0; index < signature.parameters.size(); ++index)
    action.parameters.push_back(expressions.names().declare(
        signature.parameters[index], is_used[index] ? action_parameter(expressions, stub, index) : ""));
  return action;
}

bool writes_the_same(const tree::StubActions::Action& one, const tree::StubActions::Action& other) {
  const auto assignment = [](const tree::Statement& statement) {
    if (const auto* call = std::get_if<tree::Evaluation>(&statement))
      return std::pair(call->expression, std::string());
    const auto& [target, value] = std::get<tree::Assignment>(statement);
    return std::pair(target, value);
  };
  return std::ranges::equal(one.body, other.body, {}, assignment, assignment);
}

}  // namespace

tree::Expression stub_result(const PlanExpressions& expressions, FunctionId stub, const Value& result) {
  const Unit& unit = expressions.unit();
  const StandIn* stand_in = unit.stand_in_for(stub);
  if (stand_in == nullptr || !stand_in->result)
    return expressions.value({0, unit.types[unit.result_of(stub)].width, unit.result_of(stub)}, result);
  const Form& form = unit.forms[*stand_in->result];
  return literal_of(expressions.names(), value_in(unit, expressions.plan(), *stand_in->result, result),
                    form.kind != Form::Kind::text);
}

tree::StubResults stub_results(const PlanExpressions& expressions, const Script& script) {
  tree::StubResults results{expressions.names()[script.stub]};
  if (std::ranges::all_of(script.answers, [](const Answer& answer) { return answer.result.is_zero(); }))
    return results;
  std::vector<tree::Expression>& values = results.values;
  for (const Answer& answer : script.answers)
    values.push_back(stub_result(expressions, script.stub, answer.result));
  while (values.size() > 1 && values.back() == values.end()[-2]) values.pop_back();
  return results;
}

tree::StubActions stub_actions(const PlanExpressions& expressions, const Script& script) {
  tree::StubActions result{expressions.names()[script.stub]};

  std::vector<tree::StubActions::Action>& actions = result.actions;
  for (const Answer& answer : script.answers) actions.push_back(action_for(expressions, script.stub, answer));
  while (actions.size() > 1 && writes_the_same(actions.back(), actions.end()[-2])) actions.pop_back();
  if (actions.size() == 1 && actions.front().body.empty()) actions.clear();
  return result;
}

std::string scanned_values(const PlanExpressions& expressions, const Script& script) {
  std::vector<std::string> calls;
  for (const Answer& answer : script.answers) {
    std::vector<std::string> values;
    for (const Answer::Write& write : answer.writes) {
      if (kind_of(expressions.unit(), script.stub, write) != WriteKind::scanned) continue;
      const auto& [place, value] = write.cell;
      const std::string text = expressions.value(place, value);
      values.push_back(value.kind == Value::Kind::number ? exactly(expressions.names(), place.type, text)
                                                         : text);
    }
    calls.push_back(fmt::format("{{{}}}", fmt::join(values, ", ")));
  }
  while (calls.size() > 1 && calls.back() == calls.end()[-2]) calls.pop_back();
  return calls == std::vector<std::string>{"{}"} ? "" : fmt::format("{{{}}}", fmt::join(calls, ", "));
}

}  // namespace logicov::emit
