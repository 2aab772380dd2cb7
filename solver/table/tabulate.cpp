#include "solver/table/tabulate.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "logic/determination.h"
#include "logic/formula_text.h"
#include "logic/rows.h"
#include "model/error.h"
#include "solver/table/check.h"
#include "solver/table/smallest_suite.h"

namespace logicov::solver {
namespace {

using Points = std::vector<logic::Point>;

std::string reason_for(logic::Hindrance hindrance) {
  switch (hindrance) {
    case logic::Hindrance::none: return "";
    case logic::Hindrance::structure: return "the predicate's logic rules it out";
    case logic::Hindrance::repeats: return "a repeated clause would need two values at once";
    case logic::Hindrance::values: return "it needs an impossible row";
    case logic::Hindrance::assumptions: return "only the assumptions rule it out";
  }
  throw std::logic_error("unknown hindrance");
}

std::vector<Points> first_candidates(logic::Space& space, const logic::Candidates& candidates,
                                     std::size_t limit) {
  std::vector<Points> found;
  if (limit == 0) return found;
  for (const logic::Point& first : space.members(space.ends(candidates.set, logic::Side::first), limit)) {
    if (!candidates.are_pairs) {
      found.push_back({first});
      continue;
    }
    for (const logic::Point& second :
         space.members(space.partners(candidates.set, first, logic::Side::first), limit - found.size())) {
      found.push_back({first, second});
    }
  }
  return found;
}

Points candidate_in(logic::Space& space, const logic::Candidates& candidates, const Points& suite) {
  if (candidates.set == logic::Diagram::never) return {};
  const logic::Diagram firsts = space.ends(candidates.set, logic::Side::first);
  for (const logic::Point& first : suite) {
    if (!space.has(firsts, first)) continue;
    if (!candidates.are_pairs) return {first};
    for (const logic::Point& second : suite) {
      if (space.has(candidates.set, first, second)) return {first, second};
    }
  }
  throw std::logic_error("the suite misses a feasible requirement");
}

class Tabulator {
 public:
  Tabulator(const logic::Question& question, const Domain& domain)
      : question_(question), domain_(domain), inputs_(question, domain.rows), space_(inputs_.space()) {
    if (inputs_.possible() == logic::Diagram::never)
      throw InputError("the expression is undefined for all values");
    if (inputs_.allowed() == logic::Diagram::never) throw InputError("the assumptions rule out every row");
  }

  void add_columns(TruthTable& table) const {
    const std::vector<Formula> conditions =
        logic::determination_conditions(question_.predicate.formula, question_.own_clauses);
    for (ClauseIndex clause = 0; clause < conditions.size(); ++clause) {
      table.columns.push_back(
          {question_.clauses[clause].text, logic::text_of(conditions[clause], question_.clauses)});
    }
  }

  void add_requirements(TruthTable& table, const logic::Criterion& criterion) {
    const logic::Views views(question_, criterion.reading);
    const std::vector<Requirement> requirements = views.requirements(criterion);
    logic::CandidateFinder bounded_search(inputs_, views);
    std::vector<logic::Candidates> candidates;
    candidates.reserve(requirements.size());
    for (const Requirement& requirement : requirements)
      candidates.push_back(bounded_search.candidates(requirement));
    const PointSuite suite = smallest_suite(question_, inputs_, criterion.reading, requirements, candidates);

    std::set<logic::Point, std::greater<>> shown(suite.points.begin(), suite.points.end());
    if (table.has_all_rows) {
      for (const Row& row : logic::all_rows(question_.own_clauses)) shown.insert(inputs_.point_of(row));
      for (const logic::Point& point : space_.members(inputs_.possible(), SIZE_MAX)) shown.insert(point);
    }
    std::vector<std::vector<Points>> listed;
    for (const logic::Candidates& own : candidates) {
      listed.push_back(first_candidates(space_, own, table.listing_limit));
      for (const Points& candidate : listed.back()) shown.insert(candidate.begin(), candidate.end());
    }
    const Points points(shown.begin(), shown.end());
    const auto lines_of = [&](const Points& some) {
      TruthTable::Candidate lines;
      for (const logic::Point& point : some) {
        lines.push_back(std::ranges::lower_bound(points, point, std::greater{}) - points.begin());
      }
      return lines;
    };

    add_lines(table, points);
    table.suite = lines_of(suite.points);
    table.lower_bound = suite.lower_bound;
    for (const std::size_t line : table.suite) table.lines[line].is_test = true;
    for (std::size_t index = 0; index < requirements.size(); ++index) {
      const logic::Candidates& own = candidates[index];
      table.has_pairs = table.has_pairs || own.are_pairs;
      table.entries.push_back({.label = requirements[index].label,
                               .goal = requirements[index].goal,
                               .candidate_count = logic::count_of(space_, own.set, own.are_pairs),
                               .met_by = lines_of(candidate_in(space_, own, suite.points)),
                               .reason = reason_for(own.hindrance)});
      for (const Points& candidate : listed[index])
        table.entries.back().listed.push_back(lines_of(candidate));
    }
  }

  TruthTable::Comparison comparison() {
    TruthTable::Comparison result{question_.other.value().text};
    const std::optional<Row> row = inputs_.difference();
    if (!row) return result;
    result.is_equal = false;
    const auto value_of = [&](const Formula& formula) {
      return logic::is_defined(formula, *row) ? logic::evaluate(formula, *row) : std::nullopt;
    };
    result.results = {value_of(question_.predicate.formula), value_of(question_.other->formula)};
    std::set<ClauseIndex> typed;
    for (const logic::ClauseGroup& group : question_.groups)
      typed.insert(group.clauses.begin(), group.clauses.end());
    for (ClauseIndex clause = 0; clause < row->size(); ++clause) {
      if (typed.contains(clause)) continue;
      result.input.push_back({question_.clauses[clause].text, (*row)[clause] == kTrue ? "true" : "false"});
    }
    std::ranges::move(values_for(*row), std::back_inserter(result.input));
    return result;
  }

 private:
  void add_lines(TruthTable& table, const Points& points) {
    logic::Diagrams diagrams;
    const logic::Diagram whole = diagrams.of(question_.predicate.formula);
    for (const logic::Point& point : points) {
      TruthTable::Line& line = table.lines.emplace_back(TruthTable::Line{inputs_.row_of(point)});
      line.result = logic::evaluate(question_.predicate.formula, line.row).value();
      if (!space_.has(inputs_.possible(), point)) {
        line.standing = TruthTable::Standing::impossible;
      } else if (!space_.has(inputs_.allowed(), point)) {
        line.standing = TruthTable::Standing::assumed_away;
      } else if (table.is_typed) {
        line.values = values_for(inputs_.whole_row(point));
      }
    }
    for (ClauseIndex clause = 0; clause < question_.own_clauses; ++clause) {
      const RowSet active = diagrams.rows(diagrams.determination(whole, clause));
      for (TruthTable::Line& line : table.lines) {
        line.determines.push_back(line.row[clause] != kNoValue && logic::contains(active, line.row));
      }
    }
  }

  [[nodiscard]] std::vector<Assignment> values_for(const Row& whole) const {
    std::vector<Assignment> values;
    for (std::size_t group = 0; group < question_.groups.size(); ++group) {
      Row own;
      for (const ClauseIndex clause : question_.groups[group].clauses) own += whole[clause];
      std::ranges::move(domain_.values(group, own), std::back_inserter(values));
    }
    return values;
  }

  const logic::Question& question_;
  const Domain& domain_;
  logic::Inputs inputs_;
  logic::Space& space_;
};

}  // namespace

TruthTable tabulate(const logic::Question& question, const Domain& domain, const logic::Criterion& criterion,
                    const TableOptions& options) {
  if (!criterion.is_logical()) {
    throw InputError(
        fmt::format("the criterion '{}' applies to source files, not to an expression", criterion.name));
  }
  if (options.all_rows && question.own_clauses > kMaxClausesForAllRows) {
    throw InputError(fmt::format("--all-rows would print 2^{} rows; the limit is {} clauses",
                                 question.own_clauses, kMaxClausesForAllRows));
  }
  TruthTable table{.expression = question.predicate.text,
                   .is_typed = !question.groups.empty(),
                   .variables = domain.variables,
                   .criterion = std::string(criterion.name),
                   .criterion_title = std::string(criterion.title),
                   .has_all_rows = options.all_rows || question.own_clauses <= kMaxClausesShownInFull};
  table.listing_limit = options.listing_limit.value_or(table.has_all_rows ? kListedCandidates : 0);
  for (const logic::Statement& assumption : question.assumptions)
    table.assumptions.push_back(assumption.text);

  Tabulator tabulator(question, domain);
  if (!options.suite_to_check.empty())
    table.check = check_suite(question, domain.rows, options.suite_to_check);
  if (question.other) table.comparison = tabulator.comparison();
  tabulator.add_requirements(table, criterion);
  tabulator.add_columns(table);
  return table;
}

}  // namespace logicov::solver
