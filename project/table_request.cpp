#include "project/table_request.h"

#include <fmt/format.h>

#include "model/error.h"
#include "project/table_domain.h"

namespace logicov::project {
namespace {

logic::Syntax parse_option(std::string_view option, const std::string& text) {
  try {
    return logic::parse_expression(text);
  } catch (const InputError& error) {
    throw InputError(fmt::format("in {}: {}", option, error.what()));
  }
}

}  // namespace

TruthTable answer(const TableRequest& request) {
  const logic::Criterion& criterion = logic::criterion_named(request.criterion);
  logic::Expressions expressions{logic::parse_expression(request.expression)};
  for (const std::string& text : request.assumptions)
    expressions.assumptions.push_back(parse_option("--assume", text));
  if (request.other) expressions.other = parse_option("--compare", *request.other);

  if (request.declarations.empty()) {
    const logic::Question question = logic::pose(expressions, {});
    if (question.groups.empty()) return solver::tabulate(question, {}, criterion, request.options);
  }
  const logic::Question question = logic::pose(expressions, read_declarations(request.declarations));
  TruthTable table = solver::tabulate(
      question, domain_of(question, request.declarations, question.own_clauses), criterion, request.options);
  // Where a skipped clause would overflow there is no row, but each predicate still has a result to compare.
  if (question.other)
    table.comparison =
        solver::tabulate(question, domain_of(question, request.declarations, 0), criterion, {}).comparison;
  return table;
}

}  // namespace logicov::project
