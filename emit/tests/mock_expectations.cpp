#include "emit/tests/mock_expectations.h"

#include <fmt/format.h>

#include <algorithm>

#include "emit/tests/form_text.h"
#include "emit/tests/plan_queries.h"
#include "emit/tests/stub_scripts.h"

namespace logicov::emit {
namespace {

using MockAnswer = tree::MockExpectation::Answer;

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

/// Puts what the stubs of one method do on one call into one action.
class AnswerWriter {
 public:
  AnswerWriter(const PlanExpressions& expressions, const StandIn& method, std::size_t call)
      : expressions_(expressions), unit_(expressions.unit()), method_(method), call_(call) {
    for (const StandIn::Parameter& parameter : method.parameters)
      answer_.parameters.push_back(parameter.type);
  }

  MockAnswer write() && {
    const Answer own = answer_of(method_.stub);
    for (const Answer::Write& write : own.writes) add_write(write);
    for (const StandIn::SideEffect& effect : method_.side_effects) add_side_effect(effect);
    // GoogleMock would otherwise make the value before the test's first call, and copy it.
    const bool runs_code = method_.result && unit_.forms[*method_.result].runs_code;
    const bool is_kept = method_.result_type.ends_with('&');
    answer_.has_code = runs_code || is_kept || !answer_.body.empty() || !answer_.exception.empty();
    if (unit_.types[unit_.result_of(method_.stub)].kind != TypeKind::nothing) {
      answer_.result = stub_result(expressions_, method_.stub, own.result);
      if (is_kept)
        answer_.result =
            fmt::format("logicov::kept<{}>({})",
                        method_.result ? unit_.forms[*method_.result].type
                                       : expressions_.names().declare(unit_.result_of(method_.stub)),
                        *answer_.result);
    } else if (method_.result_type != "void") {
      answer_.result = method_.result_type + "()";
    }
    return std::move(answer_);
  }

 private:
  [[nodiscard]] Answer answer_of(FunctionId stub) const {
    const Script* script = expressions_.plan().script_of(stub);
    return script != nullptr ? script->answers[std::min(call_, script->answers.size() - 1)] : Answer{};
  }

  /// Names the parameter, in a way that hides no variable of the test.
  std::string use(std::size_t index) {
    std::string name = method_.parameters[index].name;
    while (expressions_.variables().pool().has(name)) name += '_';
    const std::string& type = method_.parameters[index].type;
    answer_.parameters[index] = fmt::format(
        fmt::runtime(type.find('(') == std::string::npos ? "{} {}" : "std::enable_if_t<true, {}> {}"), type,
        name);
    return name;
  }

  [[nodiscard]] bool is_reference(std::size_t index) const {
    return method_.parameters[index].type.ends_with('&');
  }

  void add_write(const Answer::Write& write) {
    const std::size_t index =
        std::ranges::find(method_.parameters, std::optional<std::size_t>(write.parameter),
                          &StandIn::Parameter::forwarded) -
        method_.parameters.begin();
    const TypeId pointer = unit_.types[unit_.functions[method_.stub].type].parameters[write.parameter];
    const TypeId element = pointee_of(unit_.types, pointer);
    const bool is_whole = is_reference(index) && write.cell.place.end_byte() <= unit_.types[element].size;
    std::string base = use(index);
    if (is_reference(index) && !is_whole) base = "(&" + base + ')';
    if (element != unit_.types[pointer].target)
      base = fmt::format("static_cast<{}>({})", expressions_.names().declare(element, "*"), base);
    answer_.body.emplace_back(
        tree::Assignment{expressions_.place_in(base, !is_whole, element, write.cell.place),
                         expressions_.value(write.cell.place, write.cell.value)});
  }

  void add_side_effect(const StandIn::SideEffect& effect) {
    const Value chosen = answer_of(effect.stub).result;
    if (!effect.parameter) {
      if (!chosen.is_zero() && answer_.exception.empty()) answer_.exception = effect.exception;
      return;
    }
    const FormValue value =
        value_in(unit_, expressions_.plan(), *unit_.stand_in_for(effect.stub)->result, chosen);
    if (value.parts.empty()) return;
    const std::string name = use(*effect.parameter);
    answer_.body.emplace_back(
        tree::Assignment{is_reference(*effect.parameter) ? name : fmt::format("if ({0}) *{0}", name),
                         literal_of(expressions_.names(), value.parts.front(), true)});
  }

  const PlanExpressions& expressions_;
  const Unit& unit_;
  const StandIn& method_;
  std::size_t call_;
  MockAnswer answer_;
};

/// None if GoogleMock's default will do.
std::vector<MockAnswer> answers_of(const PlanExpressions& expressions, const StandIn& method) {
  std::size_t count = method.result_type.ends_with('&') ? 1 : 0;
  const auto count_answers = [&](FunctionId stub) {
    const Script* script = expressions.plan().script_of(stub);
    if (script != nullptr &&
        std::ranges::any_of(script->answers, [](const Answer& one) { return one != Answer{}; }))
      count = std::max(count, script->answers.size());
  };
  count_answers(method.stub);
  for (const StandIn::SideEffect& effect : method.side_effects) count_answers(effect.stub);
  std::vector<MockAnswer> answers;
  while (answers.size() < count) answers.push_back(AnswerWriter(expressions, method, answers.size()).write());
  const auto is_plain = [](const MockAnswer& one) { return one.body.empty() && one.exception.empty(); };
  while (answers.size() > 1 && is_plain(answers.back()) && is_plain(answers.end()[-2]) &&
         answers.back().result == answers.end()[-2].result)
    answers.pop_back();
  return answers;
}

}  // namespace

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
    if (method.mock != adapter->mock || method.is_side_effect() || !is_mocked(unit, method.stub, framework))
      continue;
    const auto found = std::ranges::find(test.expected.stubs, method.stub, &StubLog::stub);
    const StubLog* log = found == test.expected.stubs.end() ? nullptr : &*found;
    tree::MockExpectation expectation{.object = object,
                                      .method = method.method,
                                      .arguments = matched_arguments(expressions, method, log),
                                      .result_type = method.result_type,
                                      .answers = answers_of(expressions, method)};
    if (log == nullptr && (expectation.answers.empty() || method.result_type.ends_with('&'))) continue;
    if (log != nullptr) {
      expectation.calls = log->calls_at_end;
      if (expectation.answers.size() > log->calls_at_end) expectation.answers.resize(log->calls_at_end);
    }
    block.emplace_back(std::move(expectation));
  }
  if (test.leaks && !block.empty()) block.emplace_back(tree::MockLeak{object});
  return block;
}

}  // namespace logicov::emit
