#include "project/table_request.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>
#include "model/error.h"
#include "project/table_domain.h"

namespace logicov::project {
namespace {

struct Doubts {
  std::map<std::string, unsigned> calls;
  std::set<std::string> constants;
  std::set<std::string> notes;
};

void find_doubts(const logic::Syntax& syntax, Doubts& doubts) {
  using logic::SyntaxForm;
  if (syntax.form == SyntaxForm::name && syntax.text.find('(') != std::string::npos)
    ++doubts.calls[syntax.text];
  if (syntax.form == SyntaxForm::relation && syntax.operands.front().form == SyntaxForm::relation)
    doubts.notes.insert(fmt::format(
        "`{}` compares a truth value with a number, as in C. For a range, join two comparisons with `&&`.",
        logic::grouped(syntax)));
  if (syntax.form == SyntaxForm::sign && syntax.text == "~" &&
      !logic::looks_constant(syntax.operands.front()))
    doubts.notes.insert("`~` flips the bits of a number, as in C. To negate a clause, write `!`.");
  for (const logic::Syntax& operand : syntax.operands) {
    if ((syntax.form == SyntaxForm::equality || syntax.form == SyntaxForm::relation) &&
        logic::looks_constant(operand))
      doubts.constants.insert(operand.text);
    find_doubts(operand, doubts);
  }
}

logic::Syntax parse_option(std::string_view option, const std::string& text, bool has_declarations) {
  try {
    return logic::parse_pasted(text, has_declarations);
  } catch (const InputError& error) {
    throw InputError(fmt::format("in {}: {}", option, error.what()));
  }
}

}  // namespace

std::vector<std::string> notes_on(const TableRequest& request) {
  Doubts doubts;
  find_doubts(logic::parse_pasted(request.expression, !request.declarations.empty()), doubts);
  for (const auto& [call, count] : doubts.calls) {
    if (count > 1)
      doubts.notes.insert(fmt::format(
          "`{}` is taken to give the same value each time. If it does not, give each call a name of its own.",
          call));
  }
  if (request.declarations.empty() && !doubts.constants.empty())
    doubts.notes.insert(fmt::format("`{}` may have any value here. `--declare` defines constants and enums.",
                                    fmt::join(doubts.constants, "`, `")));
  return {doubts.notes.begin(), doubts.notes.end()};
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
