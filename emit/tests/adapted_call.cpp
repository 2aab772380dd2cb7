#include "emit/tests/adapted_call.h"

#include <fmt/format.h>

#include "emit/tests/form_text.h"
#include "emit/tests/plan_queries.h"

namespace logicov::emit {
namespace {

/// What `pointer`, the text of `given`, points to.
std::string referent_of(const std::string& pointer, const Value& given) {
  const bool is_one_word = pointer.find(' ') == std::string::npos;
  if (pointer.starts_with('&') && is_one_word) return pointer.substr(1);
  if (given == Value::object(given.target)) return pointer + "[0]";
  return is_one_word ? "(*" + pointer + ')' : "(*(" + pointer + "))";
}

std::string adapted_argument(const PlanExpressions& expressions, std::size_t index, std::size_t at) {
  const Unit& unit = expressions.unit();
  const Call& call = expressions.plan().calls[index];
  const Adapter& adapter = *adapter_of(unit, call);
  const Adapter::Argument& argument = adapter.arguments[at];
  const Value& given = call.arguments[at];
  if (argument.is_named) return expressions.variables().argument(index, at);

  std::string text;
  if (argument.form) {
    const FormValue value = value_in(unit, expressions.plan(), *argument.form, given);
    const Form& form = unit.forms[value.form];
    const bool converts = form.kind == Form::Kind::text ||
                          (form.kind == Form::Kind::optional && value.parts.empty()) ||
                          (form.kind == Form::Kind::optional && !form.runs_code);
    text = literal_of(expressions.names(), value, adapter.is_overloaded || !converts);
    if (text.starts_with(form.type)) return text;
  } else {
    const Place place = argument_place(unit, call, at);
    text = expressions.value(place, given);
    if (argument.is_reference) return referent_of(text, given);
    if (adapter.is_overloaded) text = exactly(expressions.names(), place.type, text);
    if (given.kind != Value::Kind::number && text.find('"') == std::string::npos) return text;
  }
  const bool is_in_brackets = adapter.pattern.ends_with(')') && !adapter.pattern.starts_with("static_cast");
  return is_in_brackets ? fmt::format("/*{}=*/{}", unit.functions[call.function].parameters[at].name, text)
                        : text;
}

}  // namespace

tree::Expression adapted_call(const PlanExpressions& expressions, std::size_t index) {
  const Call& call = expressions.plan().calls[index];
  std::vector<std::string> arguments;
  while (arguments.size() < call.arguments.size())
    arguments.push_back(adapted_argument(expressions, index, arguments.size()));
  std::string pattern = adapter_of(expressions.unit(), call)->pattern;
  // `(*p).f()` becomes `p->f()`.
  if (pattern.starts_with("$0.") && arguments[0].starts_with("(*") && !arguments[0].starts_with("(*(")) {
    arguments[0] = arguments[0].substr(2, arguments[0].size() - 3);
    pattern.replace(2, 1, "->");
  }
  return filled(pattern, arguments);
}

}  // namespace logicov::emit
