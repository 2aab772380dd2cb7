#include "emit/tests/promises.h"

#include "emit/tests/link_names.h"
#include "emit/tests/plan_queries.h"

#include <fmt/format.h>

#include <boost/algorithm/string/erase.hpp>
#include <regex>

namespace logicov::emit {
namespace {

/// Whether the test has the same names for what the pattern names.
bool has_its_names(const Names& names, const ContractCheck& promise) {
  const Unit& unit = names.unit();
  if (unit.tests_see_its_declarations()) return !unit.is_compiled_apart || promise.globals.empty();
  const auto is_declared = [&](const std::string& name) {
    return std::ranges::any_of(unit.globals.ids(), [&](GlobalId id) {
      return unit.globals[id].name == name && names[id] == name && is_state(unit.globals[id]);
    });
  };
  static const std::regex kMember(R"((\.|->)([A-Za-z_]\w*))");
  return std::ranges::all_of(promise.globals, is_declared) &&
         std::all_of(std::sregex_iterator(promise.pattern.begin(), promise.pattern.end(), kMember),
                     std::sregex_iterator(),
                     [&](const std::smatch& member) { return names.field(member[2]) == member[2]; });
}

/// Nothing for an argument that lives only for the call.
std::optional<std::string> operand_for(const PlanExpressions& expressions, std::size_t index,
                                       std::size_t at) {
  const Unit& unit = expressions.unit();
  const Call& call = expressions.plan().calls[index];
  const Adapter* adapter = adapter_of(unit, call);
  if (adapter != nullptr && adapter->arguments[at].form) return std::nullopt;
  const Place place = argument_place(unit, call, at);
  const Value& value = call.arguments[at];
  std::string text = expressions.value(place, value);
  if (adapter != nullptr && adapter->arguments[at].is_reference)
    return text.starts_with('&') ? text.substr(1) : "(*(" + text + "))";
  const Type& type = unit.types[place.type];
  const bool needs_type = type.kind == TypeKind::pointer
                              ? value.kind == Value::Kind::number || text.starts_with('"')
                              : type.width > 32 && type.kind == TypeKind::integer;
  if (needs_type)
    return '(' + expressions.names().cast("static_cast", expressions.names().declare(place.type), text) + ')';
  return text.find_first_of(" &-") == std::string::npos ? text : '(' + text + ')';
}

}  // namespace

tree::Block promise_assertions(const PlanExpressions& expressions, std::size_t index) {
  const Unit& unit = expressions.unit();
  const Call& call = expressions.plan().calls[index];
  const Adapter* adapter = adapter_of(unit, call);
  tree::Block block;
  for (const ContractCheck* promise : written_promises_of(unit, call)) {
    if (!has_its_names(expressions.names(), *promise)) continue;
    std::vector<std::optional<std::string>> operands;
    if (adapter != nullptr && adapter->is_constructor)
      operands.emplace_back(expressions.variables().result(index));
    std::string pattern = promise->pattern;
    for (std::size_t at = 0; at < unit.functions[call.function].parameters.size(); ++at) {
      // A test's own object is not null, and compilers warn of asking.
      const Adapter::Argument* argument = adapter != nullptr ? &adapter->arguments[at] : nullptr;
      if (call.arguments[at] == Value::object(call.arguments[at].target) &&
          (argument == nullptr || (!argument->is_reference && !argument->form)))
        boost::erase_all(pattern, fmt::format("!${} || ", operands.size()));
      operands.push_back(operand_for(expressions, index, at));
    }
    if (operands.size() != promise->operands) continue;
    const std::string& result = expressions.variables().result(index);
    operands.push_back(result.empty() ? std::nullopt : std::optional(result));
    std::vector<std::string> texts;
    bool is_whole = true;
    for (const std::optional<std::string>& operand : operands) {
      is_whole &= operand || promise->pattern.find(fmt::format("${}", texts.size())) == std::string::npos;
      texts.push_back(operand.value_or(""));
    }
    // Nor is the address of a variable.
    static const std::regex kGuard(R"(!\(&\w+\) \|\| )");
    static const std::regex kArrow(R"(\(&(\w+)\)->)");
    // The condition guards itself against such an argument, so it says nothing here, and compilers would
    // warn.
    static const std::regex kIdle(
        R"([/%] 0u?(?![\w.])|(NULL|nullptr\))\)+(->|\[)|\*\(+(static_cast<[^>]*>\(nullptr|[\w ]+\*\)NULL))");
    const std::string text =
        std::regex_replace(std::regex_replace(filled(pattern, texts), kGuard, ""), kArrow, "$1.");
    if (is_whole && !std::regex_search(text, kIdle))
      block.emplace_back(tree::Assertion{tree::Check::is_true, text});
  }
  return block;
}

}  // namespace logicov::emit
