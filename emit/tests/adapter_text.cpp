// The part of `PlanText` that writes the calls of a C++ unit, from their adapters' patterns.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "emit/tests/form_text.h"
#include "emit/tests/plan_text.h"

namespace logicov::emit {
namespace {

/// `text` with exactly this type, which decides among overloads.
std::string exactly(const Names& names, TypeId id, const std::string& text) {
  const Type& type = names.unit().types[id];
  const bool is_numeral = text.find_first_not_of("-0123456789") == std::string::npos;
  if (type.name == "long" && is_numeral) return text + 'L';
  if (type.name == "unsigned long" && text.ends_with('u')) return text + 'l';
  const bool is_exact =
      type.kind == TypeKind::pointer
          ? text.starts_with('"') || (text != "nullptr" && !type.target_is_const &&
                                      names.unit().types[type.target].kind != TypeKind::nothing)
      : type.kind == TypeKind::floating ? text.find_first_of("IN") == std::string::npos
                                        : type.kind != TypeKind::integer || type.name == "int" ||
                                              type.name == "unsigned int" || type.is_character();
  return is_exact ? text : fmt::format("static_cast<{}>({})", names.declare(id), text);
}

}  // namespace

bool is_mocked(const Unit& unit, FunctionId stub, Framework framework) {
  const StandIn* stand_in = unit.stand_in_for(stub);
  return framework == Framework::gtest && stand_in != nullptr && !stand_in->mock.empty() &&
         !stand_in->method.starts_with("operator");
}

const Adapter* PlanText::adapter_of(std::size_t call) const {
  const std::optional<Adapter>& adapter = unit_.functions[plan_.calls[call].function].adapter;
  return adapter ? &*adapter : nullptr;
}

void PlanText::name_variables() {
  for (std::size_t call = 0; unit_.is_cpp && call < plan_.calls.size(); ++call) {
    const std::vector<Parameter>& parameters = unit_.functions[plan_.calls[call].function].parameters;
    for (std::size_t index = 0; index < parameters.size(); ++index) {
      if (adapter_of(call)->arguments[index].is_named)
        variables_[{call, index}] = pool_.take(identifier(parameters[index].name));
    }
  }
}

Lines PlanText::preparation(std::size_t call) const {
  Lines lines;
  for (const auto& [position, name] : variables_) {
    if (position.first != call) continue;
    const Adapter::Argument& argument = adapter_of(call)->arguments[position.second];
    const std::string& type = unit_.forms[*argument.form].type;
    const std::string literal = literal_of(
        names_, value_in(unit_, plan_, *argument.form, plan_.calls[call].arguments[position.second]), true);
    lines.push_back(
        fmt::format("{}{} {}{};", argument.may_change ? "" : "const ", type, name,
                    literal.starts_with(type + '{') ? literal.substr(type.size()) : " = " + literal));
  }
  return lines;
}

std::string PlanText::argument(std::size_t call, std::size_t index) const {
  const Adapter& adapter = *adapter_of(call);
  const Adapter::Argument& argument = adapter.arguments[index];
  const Value& given = plan_.calls[call].arguments[index];
  if (argument.is_named) return variable(call, index);

  std::string text;
  if (argument.form) {
    const FormValue form = value_in(unit_, plan_, *argument.form, given);
    const bool converts = unit_.forms[form.form].kind == Form::Kind::text ||
                          unit_.forms[form.form].kind == Form::Kind::optional;
    text = literal_of(names_, form, adapter.is_overloaded || !converts);
    if (text.starts_with(unit_.forms[form.form].type)) return text;
  } else {
    const Place place = argument_place(call, index);
    text = value(place, given);
    if (argument.is_reference) {
      if (text.starts_with('&') && text.find(' ') == std::string::npos) return text.substr(1);
      return given == Value::object(given.target)  ? text + "[0]"
             : text.find(' ') == std::string::npos ? "(*" + text + ')'
                                                   : "(*(" + text + "))";
    }
    if (adapter.is_overloaded) text = exactly(names_, place.type, text);
    if (given.kind != Value::Kind::number && text.find('"') == std::string::npos) return text;
  }
  const bool is_in_brackets = adapter.pattern.ends_with(')') && !adapter.pattern.starts_with("static_cast");
  return is_in_brackets
             ? fmt::format("/*{}=*/{}", unit_.functions[plan_.calls[call].function].parameters[index].name,
                           text)
             : text;
}

std::string PlanText::adapted_call(std::size_t call) const {
  std::vector<std::string> arguments;
  while (arguments.size() < plan_.calls[call].arguments.size())
    arguments.push_back(argument(call, arguments.size()));
  std::string pattern = adapter_of(call)->pattern;
  if (pattern.starts_with("$0.") && arguments[0].starts_with("(*") && !arguments[0].starts_with("(*(")) {
    arguments[0] = arguments[0].substr(2, arguments[0].size() - 3);
    pattern.replace(2, 1, "->");
  }
  return filled(pattern, arguments);
}

std::string PlanText::declaration(std::size_t index) const {
  const Adapter* adapter = adapter_of(index);
  if (adapter == nullptr || adapter->object_type.empty())
    return fmt::format("auto {} = {};", results_[index], call(index));
  return fmt::format("{}{}{} {}{}{};", is_used(index) ? "" : "[[maybe_unused]] ", adapter->object_type,
                     adapter->destroyer ? "" : "&", results_[index], adapter->is_constructor ? "" : " = ",
                     adapted_call(index));
}

std::string PlanText::discarded(std::size_t index) const {
  const Adapter* adapter = adapter_of(index);
  // As a statement, `Type(name)` would declare the name.
  const bool needs_cast = adapter != nullptr &&
                          (adapter->must_use || adapter->is_constructor || !adapter->pattern.ends_with(')'));
  return needs_cast && adapter->pattern.find("= ") == std::string::npos
             ? fmt::format("static_cast<void>({})", call(index))
             : call(index);
}

Lines PlanText::expectations(std::size_t call) const {
  const Adapter* adapter = adapter_of(call);
  if (adapter == nullptr || adapter->mock.empty()) return {};
  const std::string object = adapter->is_constructor
                                 ? results_[call]
                                 : fmt::format("static_cast<{}&>(*{})", adapter->mock, results_[call]);
  Lines lines;
  for (const StandIn& method : unit_.stand_ins) {
    if (method.mock != adapter->mock || !is_mocked(unit_, method.stub, framework_)) continue;
    const auto log = std::ranges::find(test_.expected.stubs, method.stub, &StubLog::stub);
    const bool is_counted = log != test_.expected.stubs.end();
    const Script* script = plan_.script_of(method.stub);
    if (!is_counted && script == nullptr) continue;

    bool has_matchers = method.is_overloaded;
    Lines matchers;
    for (const StandIn::Parameter& parameter : method.parameters)
      matchers.push_back(method.is_overloaded ? fmt::format("testing::A<{}>()", parameter.type)
                                              : "testing::_");
    if (is_counted && log->calls_at_end == 1 && !method.is_overloaded) {
      for (const StubLog::Argument& seen : log->arguments) {
        if (seen.observed.value.kind != Value::Kind::number ||
            unit_.types[seen.observed.place.type].kind == TypeKind::floating)
          continue;
        const auto parameter = std::ranges::find(
            method.parameters, std::optional<std::size_t>(seen.parameter), &StandIn::Parameter::forwarded);
        matchers[parameter - method.parameters.begin()] = value(seen.observed.place, seen.observed.value);
        has_matchers = true;
      }
    }
    std::string line = fmt::format("EXPECT_CALL({}, {}{})", object, method.method,
                                   has_matchers ? fmt::format("({})", fmt::join(matchers, ", ")) : "");
    Lines results = script != nullptr ? results_in(*script) : Lines{};
    if (is_counted && results.size() > log->calls_at_end) results.resize(log->calls_at_end);
    const bool is_spelled_out = is_counted && !results.empty() && results.size() == log->calls_at_end;
    if (!is_spelled_out)
      line +=
          fmt::format(".Times({})", is_counted ? std::to_string(log->calls_at_end) : "testing::AnyNumber()");
    for (const std::string& result : results)
      line += fmt::format(".Will{}(testing::Return({}))",
                          is_spelled_out || &result != &results.back() ? "Once" : "Repeatedly", result);
    lines.push_back(line + ';');
  }
  if (test_.leaks && !lines.empty()) lines.push_back(fmt::format("testing::Mock::AllowLeak(&{});", object));
  return lines;
}

}  // namespace logicov::emit
