#include "project/table_request.h"

#include <fmt/format.h>

#include "model/error.h"
#include "project/table_domain.h"

namespace logicov::project {
namespace {

void count_calls(const logic::Syntax& syntax, std::map<std::string, unsigned>& counts) {
  if (syntax.form == logic::SyntaxForm::name && syntax.text.find('(') != std::string::npos)
    ++counts[syntax.text];
  for (const logic::Syntax& operand : syntax.operands) count_calls(operand, counts);
}

logic::Syntax parse_option(std::string_view option, const std::string& text, bool has_declarations) {
  try {
    return logic::parse_pasted(text, has_declarations);
  } catch (const InputError& error) {
    throw InputError(fmt::format("in {}: {}", option, error.what()));
  }
}

}  // namespace

std::vector<std::string> repeated_calls(const TableRequest& request) {
  std::map<std::string, unsigned> counts;
  count_calls(logic::parse_pasted(request.expression, !request.declarations.empty()), counts);
  std::vector<std::string> calls;
  for (const auto& [call, count] : counts) {
    if (count > 1) calls.push_back(call);
  }
  return calls;
}

TruthTable answer(const TableRequest& request) {
  const bool has_declarations = !request.declarations.empty();
  const logic::Criterion& criterion = logic::criterion_named(request.criterion);
  logic::Expressions expressions{logic::parse_pasted(request.expression, has_declarations)};
  for (const std::string& text : request.assumptions)
    expressions.assumptions.push_back(parse_option("--assume", text, has_declarations));
  if (request.other) expressions.other = parse_option("--compare", *request.other, has_declarations);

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
