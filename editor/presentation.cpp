#include "editor/presentation.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "emit/report/figures.h"
#include "emit/report/review_list.h"

namespace logicov::editor {
namespace {

enum class Severity { warning = 2, information = 3, hint = 4 };

Json diagnostic(Json range, Severity severity, std::string_view code, const std::string& message) {
  return {{"range", std::move(range)},
          {"severity", severity},
          {"code", code},
          {"source", "logicov"},
          {"message", message}};
}

Json range_of(const emit::stored::Requirement& requirement, const Document& document) {
  const auto& json = *requirement.json;
  const Position start{requirement.line, json.at("column")};
  return json.contains("end_line") ? document.range(start, {json.at("end_line"), json.at("end_column")})
                                   : document.rest_of_line(start);
}

void add_dead_code(const emit::stored::Unit& unit, const Document& document, Json& diagnostics) {
  // A macro, or the instances of a template, put several statements in one place.
  std::map<Position, bool> is_dead;
  for (const auto& statement : emit::stored::list_in(*unit.json, "statements"))
    is_dead.try_emplace({statement.at("line"), statement.at("column")}, true).first->second &=
        statement.at("status") == "infeasible";
  for (auto place = is_dead.begin(); place != is_dead.end(); ++place) {
    if (!place->second) continue;
    const auto next = std::next(place);
    const bool shares_line = next != is_dead.end() && next->first.line == place->first.line;
    constexpr int kUnnecessary = 1;
    diagnostics.push_back(diagnostic(
        shares_line ? document.range(place->first, next->first) : document.rest_of_line(place->first),
        Severity::hint, "dead-code", "No input reaches this statement."));
    diagnostics.back()["tags"] = {kUnnecessary};
  }
}

std::string lens_title(const emit::Tally& counts) {
  std::vector<std::string> parts{fmt::format("MC/DC: {} of {} can be covered", counts.covered,
                                             emit::counted(counts.total(), "condition"))};
  if (counts.infeasible != 0) parts.push_back(fmt::format("{} infeasible", counts.infeasible));
  if (counts.unknown != 0) parts.push_back(fmt::format("{} unknown", counts.unknown));
  return counts.total() == 0 ? "MC/DC: no conditions" : fmt::to_string(fmt::join(parts, ", "));
}

}  // namespace

Json command_to_write_tests(const std::string& title, const Document& document, const std::string& function) {
  return {{"title", title},
          {"command", kWriteTestsCommand},
          {"arguments", Json::array({document.uri(), function})}};
}

Findings findings_in(const nlohmann::ordered_json& report, const Document& document) {
  const std::vector<emit::stored::Unit> units = emit::stored::units_of(report);
  const emit::stored::Unit& unit = units.at(0);
  Findings findings;
  for (const emit::stored::ReviewItem& item : emit::stored::review_list(report, units, false)) {
    if (item.kind == emit::stored::ItemKind::finding) {
      findings.diagnostics.push_back(
          diagnostic(document.rest_of_line({item.line, 1}), Severity::warning, "finding",
                     fmt::format("{} Input: {}", item.reasons.front(), item.input)));
    } else if (item.kind == emit::stored::ItemKind::infeasible && !item.requirements.empty()) {
      findings.diagnostics.push_back(diagnostic(range_of(*item.requirements.front(), document),
                                                Severity::warning, "infeasible", item.reasons.front()));
    }
  }
  add_dead_code(unit, document, findings.diagnostics);

  std::map<std::string, emit::stored::Figures> figures = emit::stored::figures_by_function(unit);
  for (const auto& function : emit::stored::list_in(*unit.json, "functions")) {
    const std::string name = function.at("name");
    const std::uint32_t line = function.at("line");
    findings.functions.push_back(
        {{"name", name}, {"first", line}, {"last", function.value("end_line", line)}});
    findings.lenses.push_back(
        {{"range", document.rest_of_line({line, 1})},
         {"command",
          command_to_write_tests(lens_title(figures[name]["mcdc"]) + ". Write tests", document, name)}});
  }
  return findings;
}

Findings failure_of(const std::string& cause, std::uint32_t line, const Document& document) {
  return {Json::array({diagnostic(document.rest_of_line({line, 1}), Severity::information, "not-analysed",
                                  "logicov cannot analyse this file: " + cause)})};
}

Json hover_for(const emit::Answers& answers, const Document& document) {
  // The first line and an empty one name the place, which the reader can see.
  std::string text = emit::answers_text(answers);
  text.erase(0, text.find("\n\n") + 2);
  // No text inside may end the block.
  std::string fence = "```";
  while (text.find(fence) != std::string::npos) fence += '`';
  const SourceRange& first = answers.report.requirements.front().location.range;
  const SourceRange& last = answers.report.requirements.back().location.range;
  return {{"contents", {{"kind", "markdown"}, {"value", fmt::format("{0}text\n{1}{0}", fence, text)}}},
          {"range", document.range({first.line, first.column}, {last.end_line, last.end_column})}};
}

}  // namespace logicov::editor
