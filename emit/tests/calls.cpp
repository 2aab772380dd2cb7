#include "emit/tests/calls.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <regex>

#include "emit/tests/adapted_call.h"
#include "emit/tests/form_text.h"
#include "emit/tests/plan_queries.h"

namespace logicov::emit {
namespace {

tree::Expression direct_argument(const PlanExpressions& expressions, const Call& call, std::size_t at) {
  const Unit& unit = expressions.unit();
  const std::vector<Parameter>& parameters = unit.functions[call.function].parameters;
  const Value& argument = call.arguments[at];
  const Place place = argument_place(unit, call, at);
  const std::string text = expressions.value(place, argument);
  const bool is_number = argument.kind == Value::Kind::number;
  if (at < parameters.size()) {
    const bool is_literal =
        is_number || (argument.kind == Value::Kind::object &&
                      expressions.variables().object(argument.target).storage == Storage::literal);
    return is_literal ? fmt::format("/*{}=*/{}", parameters[at].name, text) : text;
  }
  // No parameter converts a variable argument, so its literal must have the type. INFINITY and NAN are
  // floats.
  const bool is_exact = unit.types[place.type].kind == TypeKind::floating
                            ? text.find_first_of("IN") == std::string::npos
                            : place.width == unit.target.int_width;
  return is_number && !is_exact
             ? expressions.names().cast("static_cast", expressions.names().declare(place.type), text)
             : text;
}

}  // namespace

tree::Expression call_expression(const PlanExpressions& expressions, std::size_t index) {
  const Call& call = expressions.plan().calls[index];
  if (const Adapter* adapter = adapter_of(expressions.unit(), call)) {
    const std::string text =
        (adapter->is_constructor ? adapter->object_type : "") + adapted_call(expressions, index);
    return call.fails_new ? fmt::format("(logicov::fail_next_new(), {})", text) : text;
  }
  std::vector<std::string> arguments;
  for (std::size_t at = 0; at < call.arguments.size(); ++at)
    arguments.push_back(direct_argument(expressions, call, at));
  return fmt::format("{}({})", expressions.names()[call.function], fmt::join(arguments, ", "));
}

tree::Expression discarded_call(const PlanExpressions& expressions, std::size_t index) {
  const Adapter* adapter = adapter_of(expressions.unit(), expressions.plan().calls[index]);
  // As a statement, `Type(name)` would declare the name.
  const bool needs_cast = adapter != nullptr &&
                          (adapter->must_use || adapter->is_constructor || !adapter->pattern.ends_with(')'));
  const tree::Expression call = call_expression(expressions, index);
  return needs_cast && adapter->pattern.find(" = ") == std::string::npos &&
                 !adapter->pattern.starts_with("delete ")
             ? fmt::format("static_cast<void>({})", call)
             : call;
}

tree::Declaration result_declaration(const PlanExpressions& expressions, std::size_t index) {
  const Adapter* adapter = adapter_of(expressions.unit(), expressions.plan().calls[index]);
  const std::string& name = expressions.variables().result(index);
  if (adapter == nullptr || adapter->object_type.empty())
    return {"auto " + name, call_expression(expressions, index)};
  const tree::Expression value = adapted_call(expressions, index);
  const std::string_view attribute = is_result_used(expressions.plan(), index) ? "" : "[[maybe_unused]] ";
  // A compiler would read `Gauge gauge(Limit(...))` as the declaration of a function, or begin to.
  static const std::regex starts_with_call(
      R"(^\((/\*\w+=\*/)?(?!std::(move|as_const)|static_cast)[\w:]+(<.*>)?\()");
  const bool may_declare_function = adapter->is_constructor && std::regex_search(value, starts_with_call);
  if (may_declare_function) return {fmt::format("{}auto {}", attribute, name), adapter->object_type + value};
  return {fmt::format("{}{}{}{} {}", attribute, adapter->gives_const ? "const " : "", adapter->object_type,
                      adapter->destroyer ? "" : "&", name),
          value, adapter->is_constructor};
}

tree::Block argument_declarations(const PlanExpressions& expressions, std::size_t index) {
  const Unit& unit = expressions.unit();
  const Call& call = expressions.plan().calls[index];
  const Adapter* adapter = adapter_of(unit, call);
  tree::Block block;
  for (std::size_t at = 0; adapter != nullptr && at < adapter->arguments.size(); ++at) {
    const Adapter::Argument& argument = adapter->arguments[at];
    if (!argument.is_named) continue;
    const std::string& type = unit.forms[*argument.form].type;
    const std::string literal = literal_of(
        expressions.names(), value_in(unit, expressions.plan(), *argument.form, call.arguments[at]), true);
    const bool repeats_type = literal.starts_with(type + '{');
    if (literal.starts_with(type + '(')) {
      block.emplace_back(tree::Declaration{fmt::format("{}auto {}", argument.may_change ? "" : "const ",
                                                       expressions.variables().argument(index, at)),
                                           literal});
      continue;
    }
    block.emplace_back(tree::Declaration{fmt::format("{}{} {}", argument.may_change ? "" : "const ", type,
                                                     expressions.variables().argument(index, at)),
                                         literal.substr(repeats_type ? type.size() : 0), repeats_type});
  }
  return block;
}

tree::Block statements_before_call(const PlanExpressions& expressions, std::size_t index) {
  tree::Block block = argument_declarations(expressions, index);
  const std::uint32_t repeats = expressions.plan().calls[index].repeats;
  if (repeats <= 1) return block;
  const tree::Evaluation call{discarded_call(expressions, index)};
  if (repeats == 2) {
    block.emplace_back(call);
  } else {
    block.emplace_back(
        tree::Loop{NamePool(expressions.variables().pool()).take("round"), repeats - 1, {call}});
  }
  return block;
}

}  // namespace logicov::emit
