#include "project/query.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <llvm/ADT/StringRef.h>

#include "logic/chosen_row.h"
#include "model/error.h"
#include "project/other_builds.h"
#include "solver/unit_analysis.h"

namespace logicov::project {
namespace {

constexpr std::size_t kNearest = 3;

struct Spot {
  std::filesystem::path file;
  std::optional<std::uint32_t> line;
};

/// Also takes `FILE:LINE:COLUMN:`, as compilers and our own summaries print it.
Spot spot_named(llvm::StringRef place) {
  Spot spot;
  for (place = place.trim(); !std::filesystem::exists(place.str());) {
    const auto [rest, last] = place.rtrim(':').rsplit(':');
    std::uint32_t number = 0;
    if (last.trim().getAsInteger(10, number)) break;
    spot.line = number;
    place = rest;
  }
  spot.file = place.str();
  return spot;
}

/// How far `line` is from the lines over which `predicate` is written.
std::uint32_t distance_to(const Predicate& predicate, std::uint32_t line) {
  std::uint32_t last = predicate.location.line;
  for (const Clause& clause : predicate.clauses) last = std::max(last, clause.location.line);
  return line < predicate.location.line ? predicate.location.line - line : line - std::min(line, last);
}

[[noreturn]] void refuse_empty(const Unit& unit, const Spot& spot) {
  if (!spot.line) throw InputError(fmt::format("{}: there is no predicate to ask about", unit.file.string()));
  std::map<std::pair<std::uint32_t, Location>, const Predicate*> by_distance;
  for (const Predicate& predicate : unit.predicates)
    by_distance[{distance_to(predicate, *spot.line), predicate.location}] = &predicate;
  std::map<Location, const Predicate*> nearest;
  for (const auto& [key, predicate] : by_distance) {
    if (nearest.size() < kNearest) nearest[key.second] = predicate;
  }
  std::string message = fmt::format("{}:{}: there is no condition on this line{}", unit.file.string(),
                                    *spot.line, nearest.empty() ? ", or in this file" : "; the nearest are");
  for (const auto& [location, predicate] : nearest) {
    message += fmt::format("\n  {}:{}: in {}: {}", unit.file.string(), location.line,
                           unit.functions[predicate->function].name, predicate->text);
  }
  throw InputError(message);
}

std::vector<Requirement> requirements_in(Unit& unit, const logic::Criteria& criteria,
                                         const QueryRequest& request, const Spot& spot) {
  const AnalysisOptions& analysis = request.analysis;
  const auto is_asked = [&](const Predicate& predicate) {
    return analysis.selects(unit.functions[predicate.function]) &&
           (!spot.line || distance_to(predicate, *spot.line) == 0);
  };
  logic::Derivation derivation = analysis.derivation(unit);
  derivation.wants_predicate = is_asked;
  std::vector<Requirement> requirements = request.row.empty()
                                              ? logic::derive(unit, criteria, derivation)
                                              : logic::requirements_for_row(unit, request.row, is_asked);
  std::erase_if(requirements, [&](const Requirement& requirement) {
    if (unit.letters_of(requirement.probe) != 0)
      return !is_asked(unit.predicates[unit.probes[requirement.probe].predicate]);
    return !analysis.selects(unit.functions[requirement.function]) ||
           spot.line.value_or(requirement.location.line) != requirement.location.line;
  });
  return requirements;
}

/// Adds requirements that lead the search into the functions that have mutants, and through them.
void add_guides(Report& report) {
  std::set<FunctionId> functions;
  for (const Requirement& requirement : report.requirements) functions.insert(requirement.function);
  const logic::Derivation derivation{
      .wants_function = [&](FunctionId function) { return functions.contains(function); }};
  std::ranges::move(
      logic::derive(report.unit, {&logic::criterion_named("function"), &logic::criterion_named("outcome")},
                    derivation),
      std::back_inserter(report.requirements));
}

}  // namespace

Report answer(const QueryRequest& request) {
  const solver::Budget::Clock::time_point start = solver::Budget::Clock::now();
  const AnalysisOptions& analysis = request.analysis;
  const Spot spot = spot_named(request.place);
  logic::Criteria criteria;
  for (const std::string& name : analysis.criterion_names())
    criteria.push_back(&logic::criterion_named(name));
  if (request.count > 1 &&
      std::ranges::count(criteria, std::optional(Probing::mutants), &logic::Criterion::probing) != 0)
    throw InputError("--count does not work with mutants");
  frontend::Source source = analysis.source_for(spot.file, criteria);
  if (!request.row.empty()) source.readings = {Reading::evaluated, Reading::textbook};
  frontend::Compiled compiled = compile_as_built(source);
  Report report{.unit = std::move(compiled.unit)};
  const Unit& unit = report.unit;
  analysis.check_functions(unit.file.string(), subjects_in(unit));

  report.requirements = requirements_in(report.unit, criteria, request, spot);
  if (report.requirements.empty()) refuse_empty(unit, spot);

  solver::SolveOptions options{.budget = analysis.budget(solver::Budget::Clock::now() - start),
                               .looks_for_faults = false,
                               .ends_tests_at_rows = true,
                               .tests_per_row = request.count};
  const FunctionId first = report.requirements.front().function;
  if (std::ranges::count(report.requirements, first, &Requirement::function) ==
      std::ssize(report.requirements))
    options.only_entry = first;
  // Mutants are tried on the inputs that the search for other requirements finds.
  options.reports_only_mutants = std::ranges::all_of(
      report.requirements,
      [&](const Requirement& requirement) { return unit.probes[requirement.probe].compares_runs(); });
  if (options.reports_only_mutants) add_guides(report);
  solver::solve(report, *compiled.module, options);
  OtherBuilds{source, [&](Unit& other) { return requirements_in(other, criteria, request, spot); },
              [&] { return analysis.budget({}); }}
      .check(report);
  return report;
}

}  // namespace logicov::project
