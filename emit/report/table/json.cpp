#include <nlohmann/json.hpp>

#include "emit/report/table/output.h"

namespace logicov::emit {
namespace {

using Json = nlohmann::ordered_json;

template <class Items, class Convert>
Json array_of(const Items& items, Convert convert) {
  Json array = Json::array();
  for (const auto& item : items) array.push_back(convert(item));
  return array;
}

Json values_json(const std::vector<Assignment>& values) {
  Json object = Json::object();
  for (const Assignment& each : values) object[each.variable] = each.value;
  return object;
}

Json types_json(const std::vector<TypedName>& variables) {
  Json object = Json::object();
  for (const TypedName& each : variables) object[each.name] = each.type;
  return object;
}

Json line_json(const TruthTable::Line& line) {
  using enum TruthTable::Standing;
  Json determining = Json::array();
  for (std::size_t clause = 0; clause < line.determines.size(); ++clause) {
    if (line.determines[clause]) determining.push_back(clause);
  }
  Json json{{"row", line.row},
            {"result", line.result},
            {"determining", std::move(determining)},
            {"status", line.standing == possible     ? "possible"
                       : line.standing == impossible ? "impossible"
                                                     : "ruled-out"}};
  if (!line.values.empty()) json["input"] = values_json(line.values);
  return json;
}

Json score_json(const TruthTable::Score& score) {
  if (!score.refusal.empty())
    return {{"criterion", score.criterion}, {"met", nullptr}, {"reason", score.refusal}};
  return {{"criterion", score.criterion},
          {"met", score.is_met()},
          {"feasible", score.feasible},
          {"infeasible", score.infeasible},
          {"lacks", array_of(score.lacks, [](const TruthTable::Lack& lack) {
             return Json{{"label", lack.label}, {"goal", lack.goal}, {"add", lack.remedy}};
           })}};
}

Json comparison_json(const TruthTable::Comparison& comparison) {
  Json json{{"other", comparison.other}, {"equal", comparison.is_equal}};
  if (comparison.is_equal) return json;
  json["input"] = values_json(comparison.input);
  json["results"] = array_of(comparison.results,
                             [](std::optional<bool> result) { return result ? Json(*result) : Json(); });
  return json;
}

}  // namespace

std::string json_of(const TruthTable& table) {
  const auto rows_of = [&](const TruthTable::Candidate& lines) {
    return array_of(lines, [&](std::size_t line) { return table.lines[line].row; });
  };
  const auto entry_json = [&](const TruthTable::Entry& entry) {
    Json json{{"label", entry.label},
              {"goal", entry.goal},
              {"status", entry.met_by.empty() ? "infeasible" : "covered"},
              {"tests", rows_of(entry.met_by)},
              {"candidate_count", entry.candidate_count},
              {"candidates", array_of(entry.listed, rows_of)}};
    if (entry.met_by.empty()) json["reason"] = entry.reason;
    return json;
  };
  Json json{
      {"version", 1},
      {"expression", table.expression},
      {"variables", types_json(table.variables)},
      {"assumptions", table.assumptions},
      {"criterion", table.criterion},
      {"clauses", array_of(table.columns, [](const auto& column) { return column.clause; })},
      {"determines_when", array_of(table.columns, [](const auto& column) { return column.determines_when; })},
      {"tests", rows_of(table.suite)},
      {"proved_smallest", table.is_proved_smallest()},
      {"lower_bound", table.lower_bound},
      {"candidate_limit", table.listing_limit},
      {"requirements", array_of(table.entries, entry_json)},
      {"all_rows", table.has_all_rows},
      {"rows", array_of(table.lines, line_json)}};
  if (table.check)
    json["check"] = {{"tests", table.check->suite}, {"criteria", array_of(table.check->scores, score_json)}};
  if (table.comparison) json["comparison"] = comparison_json(*table.comparison);
  return json.dump(2) + '\n';
}

std::string json_of(std::span<const logic::Criterion> criteria) {
  const auto criterion_json = [](const logic::Criterion& criterion) {
    return Json{{"name", criterion.name},
                {"aliases", criterion.aliases},
                {"definition", criterion.definition},
                {"subsumes", criterion.subsumes},
                {"companions", criterion.companions}};
  };
  return Json{{"version", 1}, {"criteria", array_of(criteria, criterion_json)}}.dump(2) + '\n';
}

}  // namespace logicov::emit
