#include "cli/table_request.h"

#include <fmt/format.h>

#include "cli/table_domain.h"
#include "model/error.h"

namespace logicov {
namespace {

Syntax parse_option(std::string_view option, const std::string& text) {
  try {
    return parse_expression(text);
  } catch (const InputError& error) {
    throw InputError(fmt::format("in {}: {}", option, error.what()));
  }
}

}  // namespace

TruthTable answer(const TableRequest& request) {
  const Criterion& criterion = criterion_named(request.criterion);
  Expressions expressions{parse_expression(request.expression)};
  for (const std::string& text : request.assumptions)
    expressions.assumptions.push_back(parse_option("--assume", text));
  if (request.other) expressions.other = parse_option("--compare", *request.other);

  if (request.declarations.empty()) {
    const Question question = pose(expressions, {});
    if (question.groups.empty()) return tabulate(question, {}, criterion, request.options);
  }
  const Question question = pose(expressions, read_declarations(request.declarations));
  TruthTable table = tabulate(question, domain_of(question, request.declarations, question.own_clauses),
                              criterion, request.options);
  // Where a skipped clause would overflow there is no row, but each predicate still has a result to compare.
  if (question.other)
    table.comparison =
        tabulate(question, domain_of(question, request.declarations, 0), criterion, {}).comparison;
  return table;
}

}  // namespace logicov
