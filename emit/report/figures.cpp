#include "emit/report/figures.h"

#include <fmt/format.h>

#include <algorithm>

#include "logic/criterion.h"

namespace logicov::emit::stored {
namespace {

/// Calls `count` with the function, the measure and the status of each thing that a figure counts.
template <class Count>
void for_each_counted(const Unit& unit, Count count) {
  for (const Requirement& requirement : unit.requirements)
    count(requirement.function, requirement.criterion, requirement.status);
  const std::string key = unit.json->contains("counts_whole_lines") ? "lines" : "statements";
  for (const Json& statement : list_in(*unit.json, "statements"))
    count(statement.at("function"), key, statement.at("status"));
  for (const Json& decision : list_in(*unit.json, "decisions")) {
    for (const Json& status : list_in(decision, "outcomes"))
      count(decision.at("function"), "decisions", status);
  }
}

Measure measure_for(const std::string& name) {
  const std::span<const logic::Criterion> criteria = logic::all_criteria();
  const auto criterion = std::ranges::find(criteria, name, &logic::Criterion::name);
  if (criterion == criteria.end()) return {name, name};
  return {name, std::string(criterion->title), std::string(criterion->definition)};
}

}  // namespace

std::vector<Measure> measures_of(const Json& report, std::span<const Unit> units) {
  const Json& summary = report.at("summary");
  std::vector<Measure> measures;
  for (const auto& [name, counts] : summary.items()) measures.push_back(measure_for(name));
  if (measures.empty()) measures.push_back(measure_for("mcdc"));
  measures.front().is_main = true;

  const Figures figures = figures_of(units);
  auto next = measures.begin() + 1;
  const auto add = [&](Measure measure, const char* same_criterion) {
    const auto own = std::ranges::find(measures, same_criterion, &Measure::key);
    if (own != measures.end()) {
      own->is_main = true;
    } else if (figures.contains(measure.key)) {
      next = measures.insert(next, std::move(measure)) + 1;
    }
  };
  add({"statements", "Statements", "each statement runs", true}, "statement");
  add({"lines", "Lines", "each line on which a statement starts runs", true}, "line");
  add({"decisions", "Decisions", "each decision is true and is false, so each counts twice", true}, "pc");
  return measures;
}

Figures figures_of(std::span<const Unit> units) {
  Figures figures;
  for (const Unit& unit : units) {
    for_each_counted(unit, [&](const std::string& /*function*/, const std::string& key,
                               const std::string& status) { figures[key].count(status); });
  }
  return figures;
}

std::map<std::string, Figures> figures_by_function(const Unit& unit) {
  std::map<std::string, Figures> figures;
  for_each_counted(unit, [&](const std::string& function, const std::string& key, const std::string& status) {
    figures[function][key].count(status);
  });
  return figures;
}

std::vector<std::string> functions_left_out(const Unit& unit) {
  std::vector<std::string> names;
  for (const Json& function : list_in(*unit.json, "functions")) {
    // A report of an earlier release has no mark, but each function that it took has an entry to cover.
    const std::string name = function.at("name");
    const bool is_unmarked = !function.contains("end_line") &&
                             std::ranges::count(unit.requirements, name, &Requirement::function) == 0 &&
                             !unit.under("function").empty();
    if (function.contains("left_out") || is_unmarked) names.push_back(name);
  }
  return names;
}

std::string headline_of(const Json& report, std::span<const Unit> units) {
  const Measure measure = measures_of(report, units).front();
  const Tally counts = figures_of(units)[measure.key];
  const bool is_partial =
      std::ranges::any_of(units, [](const Unit& unit) { return !functions_left_out(unit).empty(); });
  const std::string_view part = is_partial ? ", in the functions that were analysed" : "";
  if (counts.total() == 0) return fmt::format("{}: there is nothing to cover{}", measure.title, part);
  const bool is_mutation = measure.key.ends_with("mutation");
  const std::string_view noun = measure.key == "mcdc" ? "condition" : is_mutation ? "mutant" : "requirement";
  return fmt::format("{}: {} of {} {} ({}){}", measure.title, counts.covered, counted(counts.total(), noun),
                     is_mutation ? "killed" : "covered", percentage(counts.covered, counts.total()), part);
}

}  // namespace logicov::emit::stored
