#include "project/typed_calls.h"

#include <fmt/format.h>
#include <llvm/ADT/StringRef.h>

#include <regex>
#include "emit/tests/plan_text.h"
#include "emit/wording/reasons.h"
#include "frontend/driver/compile_errors.h"
#include "frontend/driver/parse.h"
#include "model/error.h"
#include "model/text.h"
#include "project/keeping/tokens.h"
#include "project/other_builds.h"
#include "solver/unit_analysis.h"

namespace logicov::project {
namespace {

std::string caller_name(std::size_t index) {
  return fmt::format("logicov_typed_call_{}", index);
}

/// An answer is printed as C++, and may come back as a call of C code.
std::string as_c(const std::string& call) {
  std::string text;
  std::size_t copied = 0;
  const std::vector<std::string_view> tokens = cpp_tokens(call);
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const std::string_view token = tokens[at];
    const bool is_initialiser = at > 0 && token == "{" && at + 1 < tokens.size() && tokens[at + 1] == "}" &&
                                tokens[at - 1] != "=" && tokens[at - 1] != ")" && tokens[at - 1] != "," &&
                                tokens[at - 1] != "{";
    const char* other = token == "nullptr" ? "((void*)0)"
                        : token == "true"  ? "1"
                        : token == "false" ? "0"
                        : is_initialiser   ? " = {"
                                           : nullptr;
    if (other == nullptr) continue;
    const std::size_t start = token.data() - call.data();
    text += call.substr(copied, start - copied) + other;
    copied = start + token.size();
  }
  return text + call.substr(copied);
}

/// The expression of a last statement that declares a result, or asserts it.
std::string value_in(const std::string& statement) {
  constexpr std::ptrdiff_t kMaxHead = 200;
  std::smatch head;
  const bool has_head = std::regex_search(
      statement.begin(), statement.begin() + std::min(std::ssize(statement), kMaxHead), head,
      std::regex(R"(^\s*(assert\s*(?=\()|[\w:]+[\s*&]+([\w:]+[\s*&]+)*\w+\s*=(?!=)))"));
  return has_head ? statement.substr(head.length()) : statement;
}

/// A function that runs the statements of `typed`, and returns the value of the last.
std::string caller_for(const std::string& typed, std::size_t index, bool is_cpp) {
  if (typed.starts_with("stub.") || typed.find("; stub.") != std::string::npos)
    throw InputError(
        fmt::format("--call `{}`: a call cannot choose what a stub returns; each returns 0", typed));
  const std::string call = is_cpp ? typed : as_c(typed);
  const std::vector<std::string_view> tokens = cpp_tokens(call);
  std::size_t last = 0;
  for (std::size_t at = 0; at < tokens.size(); at = closing_of(tokens, at) + 1) {
    if (tokens[at] == ";") last = tokens[at].data() + 1 - call.data();
  }
  const std::string label = "\n#line 1 \"--call\"\n";
  const std::string head = call.substr(0, last);
  const std::string value = value_in(call.substr(last));
  if (is_cpp)
    return fmt::format("\nauto {}() {{{}{} return {}\n; }}\n", caller_name(index), label, head, value);
  if (head.empty())
    return fmt::format("\n__typeof__({1}{2}\n) {0}(void) {{ return {1}{2}\n; }}\n", caller_name(index), label,
                       value);
  // Outside the function, C cannot name the value's type. So it gives whether that is an integer, and then
  // the value.
  return fmt::format(
      "\nstruct {0} {{ int is_integer; long long value; }} {0}(void) {{{1}{2}\n"
      "enum {{ logicov_class = __builtin_classify_type({3}\n), logicov_is_integer = logicov_class >= 1 && "
      "logicov_class <= 4 }};\n"
      "return (struct {0}){{logicov_is_integer, __builtin_choose_expr(logicov_is_integer, {3}\n, "
      "((void)({3}\n), 0))}}; }}\n",
      caller_name(index), label, head, value);
}

/// The function that a plan calls to run `subject`.
FunctionId entry_for(const Unit& unit, const std::string& subject, const std::string& call) {
  for (const FunctionId id : unit.functions.ids()) {
    if (unit.functions[unit.subject_of(id)].name == subject &&
        unit.functions[id].adapter.has_value() == unit.is_cpp)
      return id;
  }
  throw InputError(fmt::format("--call `{}`: its result cannot be kept; cast it to `void`", call));
}

std::string ending_of(const Unit& unit, const Test& test) {
  if (test.expected.ending == Ending::returns &&
      unit.types[unit.result_of(test.focus())].name == unit.functions[test.focus()].name) {
    const std::vector<Observation>& returned = test.expected.results.front().returned;
    const bool is_integer = returned.size() == 2 && !returned[0].value.is_zero();
    return is_integer ? fmt::format("returns {}", static_cast<std::int64_t>(returned[1].value.bits))
                      : "returns";
  }
  const emit::Names names(unit);
  const std::string outcome = emit::PlanText(names, test).outcome();
  return outcome.empty() ? "returns" : outcome;
}

}  // namespace

Given TypedCalls::given_for(std::span<const Requirement> requirements) const {
  Given given;
  for (const Requirement& requirement : requirements) {
    const auto shown = rows.find(requirement.id);
    if (shown == rows.end()) continue;
    for (const auto& [row, calls] : shown->second) given[{requirement.probe, row}] = calls;
  }
  return given;
}

TypedCalls run_typed_calls(frontend::Source source, std::span<const std::string> calls,
                           const logic::Criteria& criteria, const logic::GraphOptions& graph) {
  frontend::require_file(source);
  std::vector<std::string> texts;
  source.text = contents_of(source.file) + '\n';
  for (const std::string& call : calls) {
    texts.push_back(llvm::StringRef(call).trim(" \t\r\n;").str());
    if (texts.back().empty()) throw InputError("--call needs a call, such as 'fare(1, 3)'");
    *source.text += caller_for(texts.back(), texts.size() - 1, frontend::is_cpp(source));
  }
  frontend::Compiled compiled = compile_as_built(source);
  Report report{.unit = std::move(compiled.unit)};
  const Unit& unit = report.unit;
  const auto is_users = [&](FunctionId function) {
    return !unit.functions[function].name.starts_with("logicov_typed_call_");
  };
  report.requirements = logic::derive(report.unit, criteria, {.graph = graph, .wants_function = is_users});
  solver::UnitAnalysis unit_analysis(report, *compiled.module);

  TypedCalls typed;
  std::map<ProbeId, std::map<Row, std::vector<std::string>>> by_probe;
  for (std::size_t index = 0; index < texts.size(); ++index) {
    Test test{.plan = {.calls = {{entry_for(unit, caller_name(index), texts[index])}}}};
    const std::optional<Trouble> trouble = unit_analysis.trouble_with(test.plan);
    for (const Event& event : unit_analysis.events_of(test.plan)) {
      if (is_users(unit.probes[event.probe].function))
        typed.functions.insert(unit.functions[unit.probes[event.probe].function].name);
      if (!trouble) by_probe[event.probe][event.row].push_back(texts[index]);
    }
    if (trouble) {
      typed.outcomes.emplace_back(texts[index], "counts for nothing: " + emit::trouble_text(*trouble));
      continue;
    }
    test.expected = unit_analysis.observe(test.plan).value();
    typed.uses_stubs |=
        std::ranges::any_of(test.expected.stubs, [](const StubLog& log) { return log.calls != 0; });
    typed.outcomes.emplace_back(texts[index], ending_of(unit, test));
  }
  for (const Requirement& requirement : report.requirements) {
    if (by_probe.contains(requirement.probe)) typed.rows[requirement.id] = by_probe[requirement.probe];
  }
  return typed;
}

}  // namespace logicov::project
