#include "project/query.h"

#include <algorithm>

#include <fmt/format.h>

#include "logic/chosen_row.h"
#include "model/error.h"
#include "project/other_builds.h"
#include "project/query_place.h"
#include "project/typed_calls.h"
#include "solver/unit_analysis.h"

namespace logicov::project {
namespace {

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

/// A source, and which of its requirements are asked about.
class Query {
 public:
  using Choice = std::function<std::vector<Requirement>(Unit&)>;

  Query(frontend::Source source, const AnalysisOptions& analysis, Choice choice)
      : source_(std::move(source)), analysis_(analysis), choice_(std::move(choice)) {
    frontend::Compiled compiled = compile_as_built(source_);
    module_ = std::move(compiled.module);
    report_.unit = std::move(compiled.unit);
    report_.requirements = choice_(report_.unit);
  }

  [[nodiscard]] Report& report() { return report_; }

  emit::Answers solve(unsigned count) && {
    const Unit& unit = report_.unit;
    solver::SolveOptions options{.budget = analysis_.budget(solver::Budget::Clock::now() - start_),
                                 .looks_for_faults = false,
                                 .ends_tests_at_rows = true,
                                 .tests_per_row = count};
    const FunctionId first = report_.requirements.front().function;
    if (std::ranges::count(report_.requirements, first, &Requirement::function) ==
        std::ssize(report_.requirements))
      options.only_entry = first;
    // Mutants are tried on the inputs that the search for other requirements finds.
    options.reports_only_mutants = std::ranges::all_of(
        report_.requirements,
        [&](const Requirement& requirement) { return unit.probes[requirement.probe].compares_runs(); });
    if (options.reports_only_mutants) add_guides(report_);
    solver::UnitAnalysis unit_analysis(report_, *module_, machine::kAmpleSeconds, options.only_entry);
    unit_analysis.solve(options);
    OtherBuilds{source_, choice_, [&] { return analysis_.budget({}); }}.check(report_);

    emit::Answers answers;
    for (std::size_t index = 0; index < report_.requirements.size(); ++index) {
      const Probe& probe = unit.probes[report_.requirements[index].probe];
      const Verdict& verdict = report_.verdicts[index];
      if (probe.compares_runs() && verdict.status == Status::covered)
        answers.mutant_runs[index] =
            unit_analysis.observe_mutant(report_.tests[verdict.evidence.front().test].plan, probe.mutant);
    }
    answers.report = std::move(report_);
    return answers;
  }

 private:
  solver::Budget::Clock::time_point start_ = solver::Budget::Clock::now();
  frontend::Source source_;
  const AnalysisOptions& analysis_;
  Choice choice_;
  std::shared_ptr<llvm::Module> module_;
  Report report_;
};

std::vector<Requirement> requirements_in(Unit& unit, const logic::Criteria& criteria,
                                         const QueryRequest& request, const QueryPlace& place) {
  const AnalysisOptions& analysis = request.analysis;
  const auto is_asked = [&](const Predicate& predicate) {
    return analysis.selects(unit.functions[predicate.function]) && place.has(predicate);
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
           place.line.value_or(requirement.location.line) != requirement.location.line;
  });
  return requirements;
}

emit::Answers answer_for_statement(const QueryRequest& request, const QueryPlace& place) {
  frontend::Source source = request.analysis.source_for(place.file, {&logic::criterion_named("statement")});
  Query query(std::move(source), request.analysis,
              [&](Unit& unit) { return place.requirements_to_reach(unit); });
  if (query.report().requirements.empty()) place.refuse(query.report().unit);
  const Location first = query.report().requirements.front().location;
  emit::Answers answers = std::move(query).solve(request.count);
  if (*place.line < first.line || *place.line > std::max(first.line, first.range.end_line))
    answers.notes.push_back(
        fmt::format("Line {} has no code of its own, so this is about line {}.", *place.line, first.line));
  return answers;
}

emit::Answers answer_for_calls(const QueryRequest& request, const QueryPlace& place, bool has_mutants) {
  if (!request.row.empty() || request.count > 1 || has_mutants)
    throw InputError("--call does not work with --row, --count or mutants");
  const AnalysisOptions& analysis = request.analysis;
  const logic::Criteria criteria = logic::with_companions(analysis.criterion_names());
  const frontend::Source source = analysis.source_for(place.file, criteria);
  const TypedCalls typed = run_typed_calls(source, request.calls, criteria, analysis.graph);
  Query query(source, analysis, [&](Unit& unit) {
    std::vector<Requirement> requirements = requirements_in(unit, criteria, request, place);
    std::erase_if(requirements, [&](const Requirement& requirement) {
      return !place.line && analysis.functions.empty() &&
             !typed.functions.contains(unit.functions[requirement.function].name);
    });
    return requirements;
  });
  Report& report = query.report();
  analysis.check_functions(report.unit.file.string(), subjects_in(report.unit));
  if (report.requirements.empty() && typed.functions.empty())
    throw InputError(fmt::format("{}: the calls enter none of its functions", place.file.string()));
  if (report.requirements.empty()) place.refuse(report.unit);
  report.given = typed.given_for(report.requirements);
  emit::Answers answers = std::move(query).solve(1);
  answers.calls = typed.outcomes;
  if (typed.uses_stubs)
    answers.notes.emplace_back("Functions that the file does not define have returned 0.");
  return answers;
}

bool is_at(const Location& location, std::uint32_t line, std::uint32_t column) {
  const SourceRange& range = location.range;
  return range.file.empty() && std::pair(range.line, range.column) <= std::pair(line, column) &&
         std::pair(line, column) < std::pair(range.end_line, range.end_column);
}

}  // namespace

emit::Answers answer(const QueryRequest& request) {
  const AnalysisOptions& analysis = request.analysis;
  const QueryPlace place = QueryPlace::named(request.place);
  logic::Criteria criteria;
  for (const std::string& name : analysis.criterion_names())
    criteria.push_back(&logic::criterion_named(name));
  const bool has_mutants =
      std::ranges::count(criteria, std::optional(Probing::mutants), &logic::Criterion::probing) != 0;
  if (!request.calls.empty()) return answer_for_calls(request, place, has_mutants);
  if (request.count > 1 && has_mutants) throw InputError("--count does not work with mutants");
  frontend::Source source = analysis.source_for(place.file, criteria);
  if (!request.row.empty()) source.readings = {Reading::evaluated, Reading::textbook};

  Query query(std::move(source), analysis,
              [&](Unit& unit) { return requirements_in(unit, criteria, request, place); });
  const Unit& unit = query.report().unit;
  analysis.check_functions(unit.file.string(), subjects_in(unit));
  if (!query.report().requirements.empty()) return std::move(query).solve(request.count);
  if (!place.line || !request.row.empty() || has_mutants) place.refuse(unit);
  return answer_for_statement(request, place);
}

std::optional<emit::Answers> answer_at(frontend::Source source, const AnalysisOptions& analysis,
                                       std::uint32_t line, std::uint32_t column) {
  const auto is_here = [&](const Requirement& requirement) {
    return is_at(requirement.location, line, column);
  };
  Query query(std::move(source), analysis, [&](Unit& unit) {
    std::vector<Requirement> requirements = logic::derive(
        unit, {&logic::criterion_named("mcdc")}, {.wants_predicate = [&](const Predicate& predicate) {
          return is_at(predicate.location, line, column);
        }});
    if (std::ranges::any_of(requirements, is_here)) std::erase_if(requirements, std::not_fn(is_here));
    return requirements;
  });
  if (query.report().requirements.empty()) return std::nullopt;
  return std::move(query).solve(1);
}

}  // namespace logicov::project
