#include "emit/tests/plan_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "emit/tests/calls.h"
#include "emit/tests/device.h"
#include "emit/tests/form_text.h"
#include "emit/tests/mock_expectations.h"
#include "emit/tests/plan_queries.h"
#include "emit/tests/printers/printer.h"
#include "emit/tests/set_up.h"
#include "emit/tests/stub_scripts.h"

namespace logicov::emit {
namespace {

/// A report reads the same whichever framework its suite is for.
constexpr Framework kReportFramework = Framework::gtest;

using NamedInputs = std::vector<NamedInput>;

/// `focus` is the position of the call that the test is about.
void add_earlier_calls(const PlanExpressions& expressions, std::size_t focus, NamedInputs& inputs) {
  const Plan& plan = expressions.plan();
  for (std::size_t index = 0; index <= focus; ++index) {
    const std::uint32_t times = plan.calls[index].repeats - (index == focus ? 1 : 0);
    if (times == 0) continue;
    for (const tree::Statement& declaration : argument_declarations(expressions, index)) {
      inputs.emplace_back(fmt::format("before call {}", index + 1),
                          printer_for(kReportFramework).print(declaration));
    }
    const tree::Expression call = call_expression(expressions, index);
    if (adapter_of(expressions.unit(), plan.calls[index]) != nullptr && is_result_used(plan, index)) {
      inputs.emplace_back(expressions.variables().result(index), call);
    } else {
      inputs.emplace_back(fmt::format("earlier call {}", index + 1),
                          times > 1 ? fmt::format("{}, {} times", call, times) : call);
    }
  }
}

void add_arguments(const PlanExpressions& expressions, const Call& call, NamedInputs& inputs) {
  const Unit& unit = expressions.unit();
  const PlanVariables& variables = expressions.variables();
  const Adapter* adapter = adapter_of(unit, call);
  const std::vector<Parameter>& parameters = unit.functions[call.function].parameters;
  for (std::size_t at = 0; at < call.arguments.size(); ++at) {
    const Value& argument = call.arguments[at];
    const std::string name =
        at < parameters.size() ? parameters[at].name : fmt::format("argument {}", at + 1);
    // A variable with the parameter's name is listed with the objects or with the earlier calls.
    const bool is_listed_elsewhere =
        (argument == Value::object(argument.target) && variables.object(argument.target).name == name) ||
        (adapter != nullptr && argument.kind == Value::Kind::result &&
         variables.result(argument.target) == name);
    if (adapter != nullptr && adapter->arguments[at].form) {
      const FormValue value = value_in(unit, expressions.plan(), *adapter->arguments[at].form, argument);
      inputs.emplace_back(name, literal_of(expressions.names(), value, false));
    } else if (!is_listed_elsewhere) {
      inputs.emplace_back(name, expressions.value(argument_place(unit, call, at), argument));
    }
  }
}

void add_objects(const PlanExpressions& expressions, NamedInputs& inputs) {
  for (std::size_t index = 0; index < expressions.plan().objects.size(); ++index) {
    const auto& [name, storage] = expressions.variables().object(index);
    if (storage == Storage::mirror) continue;
    if (const std::optional<tree::Expression> whole = expressions.initialiser(index)) {
      inputs.emplace_back((storage == Storage::single ? "*" : "") + name, *whole);
      continue;
    }
    for (const Cell& cell : expressions.plan().objects[index].cells)
      inputs.push_back({expressions.place(index, cell.place), expressions.value(cell.place, cell.value),
                        expressions.value(cell.place, Value::number(0))});
  }
}

void add_script(const PlanExpressions& expressions, const Script& script, NamedInputs& inputs) {
  if (expressions.unit().functions[script.stub].hardware != Hardware::none) return;
  const tree::StubResults results = stub_results(expressions, script);
  if (is_mocked(expressions.unit(), script.stub, kReportFramework)) {
    inputs.emplace_back(results.stub + " returns", fmt::format("{}", fmt::join(results.values, ", ")));
    return;
  }
  if (!results.values.empty())
    inputs.emplace_back(fmt::format("stub.{}.returns", results.stub), Printer::script(results));
  if (const std::string values = scanned_values(expressions, script); !values.empty())
    inputs.emplace_back(fmt::format("stub.{}.assigns", results.stub), values);
  if (const tree::StubActions actions = stub_actions(expressions, script); !actions.actions.empty())
    inputs.emplace_back(fmt::format("stub.{}.does", actions.stub),
                        printer_for(kReportFramework).script(actions));
}

}  // namespace

std::vector<std::string> PlanText::statements() const {
  const Test& test = expressions_.test();
  tree::Block block = set_up_of(expressions_, kReportFramework);
  for (std::size_t index = 0; index + test.checks < test.plan.calls.size(); ++index) {
    tree::append(block, statements_before_call(expressions_, index));
    if (is_result_used(test.plan, index)) {
      block.emplace_back(result_declaration(expressions_, index));
    } else {
      block.emplace_back(tree::Evaluation{discarded_call(expressions_, index)});
    }
    tree::append(block, mock_expectations(expressions_, index, kReportFramework));
  }
  std::vector<std::string> lines;
  for (const tree::Statement& statement : block)
    lines.push_back(printer_for(kReportFramework).print(statement));
  return lines;
}

NamedInputs PlanText::inputs() const {
  const Plan& plan = expressions_.plan();
  const std::size_t focus = plan.calls.size() - 1 - expressions_.test().checks;
  NamedInputs inputs;
  add_earlier_calls(expressions_, focus, inputs);
  for (NamedInput& input : inputs) input.is_earlier_call = true;
  add_arguments(expressions_, plan.calls[focus], inputs);
  add_objects(expressions_, inputs);
  for (const Script& script : plan.scripts) add_script(expressions_, script, inputs);
  for (const auto& [function, arguments] : device_settings(expressions_))
    inputs.emplace_back(function, arguments);
  if (plan.failing_allocation != 0)
    inputs.emplace_back("failing allocation", std::to_string(plan.failing_allocation));
  return inputs;
}

std::string PlanText::outcome() const {
  const Unit& unit = expressions_.unit();
  const Test& test = expressions_.test();
  const Expectations& expected = test.expected;
  if (expected.ending == Ending::throws)
    return expected.exit_status < std::ssize(unit.exception_types)
               ? "throws " + unit.exception_types[expected.exit_status]
               : "throws";
  if (expected.ending == Ending::loops) return "stays in an endless loop";
  if (expected.ending != Ending::returns)
    return expected.ending == Ending::aborts ? "aborts" : fmt::format("exits with {}", expected.exit_status);
  const CallResult& result = expected.results.end()[-1 - static_cast<std::ptrdiff_t>(test.checks)];
  if (const std::optional<Adapter>& adapter = unit.functions[test.focus()].adapter;
      adapter && adapter->result) {
    std::span<const Note> notes = result.notes;
    const FormValue given = value_in(unit, *adapter->result, notes);
    return given.is_known ? "returns " + literal_of(expressions_.names(), given, false) : "";
  }
  const std::vector<Observation>& returned = result.returned;
  const bool is_number = unit.types[unit.result_of(test.focus())].is_scalar() && !returned.empty() &&
                         returned[0].value.kind == Value::Kind::number;
  return is_number ? "returns " + expressions_.value(returned[0].place, returned[0].value) : "";
}

}  // namespace logicov::emit
