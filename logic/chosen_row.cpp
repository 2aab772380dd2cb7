#include "logic/chosen_row.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <map>

#include "logic/diagrams.h"
#include "logic/rows.h"
#include "model/error.h"

namespace logicov::logic {
namespace {

Row row_in(std::string_view text) {
  Row row;
  for (const unsigned char typed : text) {
    const auto letter = static_cast<char>(typed == '1' ? kTrue : typed == '0' ? kFalse : std::toupper(typed));
    if (letter == kTrue || letter == kFalse || letter == kNoValue) {
      row += letter;
    } else if (letter != ' ' && letter != ',') {
      throw InputError(fmt::format("the row `{}` may have only the letters T, F and -", text));
    }
  }
  return row;
}

/// Whether each clause with a letter is evaluated in every run that has the row.
bool evaluates_letters(const Formula& formula, const Row& row, bool is_sure) {
  if (formula.connective == Connective::clause) return is_sure || row[formula.clause] == kNoValue;
  for (const Formula& operand : formula.operands) {
    if (!evaluates_letters(operand, row, is_sure)) return false;
    if (formula.short_circuits)
      is_sure &= evaluate(operand, row) == (formula.connective == Connective::conjunction);
  }
  return true;
}

Requirement requirement_for(const Unit& unit, const Predicate& predicate, const Row& row) {
  std::vector<std::string> parts;
  for (ClauseIndex clause = 0; clause < row.size(); ++clause) {
    if (row[clause] != kNoValue)
      parts.push_back(fmt::format("`{}` is {}", predicate.clauses[clause].text, row[clause] == kTrue));
  }
  Diagrams diagrams;
  return {.id = requirement_id(unit.functions[predicate.function].name, "row", predicate.text,
                               predicate.ordinal, row),
          .criterion = "row",
          .label = row,
          .goal = parts.empty() ? "the predicate is reached" : fmt::format("{}", fmt::join(parts, ", ")),
          .function = predicate.function,
          .location = predicate.location,
          .probe = predicate.probe,
          .ways = {{.sets = {diagrams.rows(diagrams.cube(row))}}}};
}

}  // namespace

std::vector<Requirement> requirements_for_row(const Unit& unit, std::string_view text,
                                              const PredicateFilter& is_wanted) {
  const Row row = row_in(text);
  std::map<std::tuple<Location, std::string, unsigned>, const Predicate*> chosen;
  std::string misfits;
  for (const Predicate& predicate : unit.predicates) {
    if (!is_wanted(predicate)) continue;
    const bool is_evaluated = predicate.reading == Reading::evaluated;
    if (predicate.clauses.size() == row.size() &&
        (!is_evaluated || evaluates_letters(predicate.formula, row, true))) {
      chosen.try_emplace({predicate.location, predicate.text, predicate.ordinal}, &predicate);
    } else if (is_evaluated) {
      const std::string cause = predicate.clauses.size() == row.size()
                                    ? "write - for each clause that is skipped"
                                    : fmt::format("it takes {}", predicate.clauses.size());
      misfits += fmt::format("\n  {}:{}: {}: {}", unit.file.string(), predicate.location.line, predicate.text,
                             cause);
    }
  }
  if (chosen.empty() && !misfits.empty())
    throw InputError(
        fmt::format("the row {}, of {} letters, fits no predicate here:{}", row, row.size(), misfits));
  std::vector<Requirement> requirements;
  requirements.reserve(chosen.size());
  for (const auto& [place, predicate] : chosen)
    requirements.push_back(requirement_for(unit, *predicate, row));
  return requirements;
}

}  // namespace logicov::logic
