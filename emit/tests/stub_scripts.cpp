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
  if (std::ranges::all_of(script.answers, [](const Answer& answer) { return answer.writes.empty(); }))
    return result;
  std::vector<tree::StubActions::Action>& actions = result.actions;
  for (const Answer& answer : script.answers) actions.push_back(action_for(expressions, script.stub, answer));
  while (actions.size() > 1 && writes_the_same(actions.back(), actions.end()[-2])) actions.pop_back();
  return result;
}

}  // namespace logicov::emit
