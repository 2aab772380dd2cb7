#include "emit/report/whole.h"
#include "emit/report/stored.h"

#include <map>

namespace logicov::emit {
namespace {

using Json = nlohmann::ordered_json;

/// One in a list is held against every unit.
void add_exclusions(Json& part, Json& whole) {
  for (Json& exclusion : part) {
    const auto same = std::find_if(whole.begin(), whole.end(), [&](const Json& known) {
      return known.at("origin") == exclusion["origin"];
    });
    if (same == whole.end()) {
      whole.push_back(std::move(exclusion));
    } else {
      (*same)["matches"] = (*same)["matches"].get<std::size_t>() + exclusion["matches"].get<std::size_t>();
    }
  }
}

/// A file that was compiled in several ways is one unit of the report. `part` is left without its unit.
void join_units(Json& unit, Json& part) {
  Json& more = part["units"].front();
  for (Json& requirement : part["requirements"]) {
    if (requirement.contains("decision"))
      requirement["decision"] = unit["decisions"].size() + requirement["decision"].get<std::size_t>();
  }
  std::ranges::move(more["decisions"], std::back_inserter(unit["decisions"]));
  for (const Json& statement : stored::list_in(more, "statements")) unit["statements"].push_back(statement);
  const auto has = [](const Json& list, const Json& item) {
    return std::find(list.begin(), list.end(), item) != list.end();
  };
  for (const char* list : {"functions", "notes", "other_files"}) {
    for (const Json& item : stored::list_in(more, list)) {
      if (!has(stored::list_in(unit, list), item)) unit[list].push_back(item);
    }
  }
  std::erase_if(unit["skipped_lines"].get_ref<Json::array_t&>(),
                [&](const Json& range) { return !has(more["skipped_lines"], range); });
  unit["cut_short"] = unit["cut_short"] == true || more["cut_short"] == true;
  std::map<std::uint32_t, bool> lines = stored::recorded_lines(unit);
  for (const auto& [line, has_run] : stored::recorded_lines(more)) lines[line] |= has_run;
  if (!lines.empty()) unit["lines"] = stored::json_of_lines(lines);
  part["units"].clear();
}

void add_specifications(Json& report) {
  std::map<std::string, Json> traces;
  for (const char* list : {"tests", "requirements"}) {
    for (const Json& item : report[list]) {
      for (const std::string id : item.value("specifications", Json::array())) {
        Json& trace =
            traces
                .try_emplace(id, Json{{"id", id}, {"tests", Json::array()}, {"requirements", Json::array()}})
                .first->second;
        const char* key = item.contains("id") ? "id" : "name";
        trace[list].push_back({{"file", item["file"]}, {key, item[key]}});
      }
    }
  }
  for (auto& [id, trace] : traces) report["specifications"].push_back(std::move(trace));
}

}  // namespace

Json whole_report(const ReportHead& heading, std::span<const UnitResult> results) {
  Json report{{"version", kReportVersion}, {"logicov", heading.tool_version}, {"summary", Json::object()}};
  report["run"] = {{"command", heading.command}};
  if (heading.has_traces) report["run"]["has_traces"] = true;
  if (!heading.files_left_out.empty()) report["files_left_out"] = heading.files_left_out;
  if (!heading.files_unchanged.empty()) report["files_unchanged"] = heading.files_unchanged;
  for (const UnitResult& result : results) {
    if (result.report.empty() && !result.errors.empty())
      report["failed"].push_back(result.file + ": internal error: " + result.errors.front());
  }
  constexpr std::array kLists{"units", "requirements", "tests", "findings"};
  for (const char* list : kLists) report[list] = Json::array();
  for (const std::string& criterion : heading.criteria)
    report["summary"][criterion] = {{"covered", 0}, {"infeasible", 0}, {"unknown", 0}, {"excluded", 0}};
  Json exclusions = Json::array();
  for (const UnitResult& result : results) {
    if (result.report.empty()) continue;
    Json part = Json::parse(result.report);
    for (Json& requirement : part["requirements"]) {
      if (requirement.contains("finding"))
        requirement["finding"] = report["findings"].size() + requirement["finding"].get<std::size_t>();
      const auto counts = report["summary"].find(requirement["criterion"].get<std::string>());
      if (counts == report["summary"].end()) continue;
      Json& count = (*counts)[requirement.contains("exclusion") ? "excluded"
                                                                : requirement["status"].get<std::string>()];
      count = count.get<std::size_t>() + 1;
      if (requirement.contains("only_on_target"))
        (*counts)["only_on_target"] = counts->value("only_on_target", 0U) + 1;
    }
    if (!report["units"].empty() && report["units"].back()["file"] == part["units"].front()["file"])
      join_units(report["units"].back(), part);
    for (const char* list : kLists)
      std::move(part[list].begin(), part[list].end(), std::back_inserter(report[list]));
    add_exclusions(part["exclusions"], exclusions);
  }
  if (!exclusions.empty()) report["exclusions"] = std::move(exclusions);
  if (!heading.idle_tests.empty()) report["tests_that_kill_nothing"] = heading.idle_tests;
  add_specifications(report);
  return report;
}

std::vector<Tally> tallies_in(const Json& report) {
  std::vector<Tally> tallies;
  for (const auto& [criterion, counts] : report["summary"].get_ref<const Json::object_t&>())
    tallies.push_back({criterion, counts["covered"], counts["infeasible"], counts["unknown"],
                       counts["excluded"], counts.value("only_on_target", 0U)});
  return tallies;
}

std::string text_of(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace logicov::emit
