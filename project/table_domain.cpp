#include "project/table_domain.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <memory>

#include "emit/tests/literals.h"
#include "frontend/declared_names.h"
#include "frontend/driver/compile_errors.h"
#include "logic/expression/c_text.h"
#include "machine/ir/lower.h"
#include "model/error.h"
#include "solver/table/examples.h"
#include "solver/table/possible_rows.h"

namespace logicov::project {
namespace {

constexpr std::string_view kFile = "table.c";

/// Calls `read` on `text` as a C file. The user never sees that file, so an error does not name it.
template <class Read>
auto read_as_c(std::string text, std::string_view complaint, Read read) {
  try {
    return read(
        frontend::Source{.file = kFile, .text = std::move(text), .flags = {"-std=c23"}, .readings = {}});
  } catch (const frontend::CompileFailure& failure) {
    throw InputError(fmt::format("{}:\n{}", complaint, failure.output()));
  }
}

std::string type_name(const Type& type) {
  if (type.kind == TypeKind::boolean) return "bool";
  if (type.kind != TypeKind::enumeration) return type.name;
  return type.name.empty() ? "enum" : "enum " + type.name;
}

std::string value_text(const Type& type, Word bits) {
  const auto named = std::ranges::find(type.enumerators, bits, &Enumerator::value);
  if (named != type.enumerators.end()) return named->name;
  const std::string literal = emit::number_literal(type, type.width, bits);
  return literal == "'`'" ? "'\\140'" : literal;  // Backticks mark code in our own sentences.
}

class SolvedGroup {
 public:
  SolvedGroup(const machine::Program& program, FunctionId function, const logic::ClauseGroup& group,
              std::size_t strict_clauses)
      : variables_(group.variables),
        terms_(solver::group_terms(
            program, function, group.clauses.size(),
            std::ranges::lower_bound(group.clauses, strict_clauses) - group.clauses.begin())),
        found_(solver::possible_rows(terms_)) {}

  void add_to(solver::Domain& domain) const {
    for (std::size_t input = 0; input < variables_.size(); ++input)
      domain.variables.push_back({variables_[input].name, type_name(*terms_.inputs[input].type)});
    std::ranges::copy(std::views::keys(found_), std::back_inserter(domain.rows.emplace_back()));
  }

  const std::vector<Assignment>& values(const Row& row, solver::Examples& examples) {
    const auto [entry, is_new] = shown_.try_emplace(row);
    if (!is_new) return entry->second;
    const solver::InputValues values = examples.like(terms_, found_.at(row));
    for (std::size_t input = 0; input < values.size(); ++input)
      entry->second.push_back(
          {variables_[input].name, value_text(*terms_.inputs[input].type, values[input])});
    return entry->second;
  }

 private:
  std::vector<logic::Variable> variables_;
  solver::GroupTerms terms_;
  std::map<Row, solver::InputValues> found_;
  std::map<Row, std::vector<Assignment>> shown_;
};

/// Each member refers to the one before it.
struct Solved {
  explicit Solved(frontend::Compiled source)
      : compiled(std::move(source)), program(machine::lower(compiled.unit, *compiled.module)) {}

  frontend::Compiled compiled;
  machine::Program program;
  std::deque<SolvedGroup> groups;
  solver::Examples examples;
};

std::string subject_of(const logic::Question& question, const logic::ClauseGroup& group) {
  const std::size_t others = group.clauses.size() - 1;
  const std::string& first = question.clauses[group.clauses.front()].text;
  if (others == 0) return fmt::format("`{}`", first);
  return fmt::format("`{}` and {} more {} by shared variables", first, others,
                     others == 1 ? "clause tied to it" : "clauses tied to it");
}

}  // namespace

Declarations read_declarations(std::span<const std::string> declarations) {
  return read_as_c(logic::declarations_in_c(declarations), "a declaration is not valid C",
                   frontend::declared_names);
}

solver::Domain domain_of(const logic::Question& question, std::span<const std::string> declarations,
                         std::size_t strict_clauses) {
  if (question.groups.empty()) return {};
  const auto solved = std::make_shared<Solved>(
      read_as_c(logic::declarations_in_c(declarations) + logic::groups_in_c(question),
                "a clause is not valid C", frontend::compile));
  const auto& functions = solved->compiled.unit.functions;
  solver::Domain domain{.values = [solved](std::size_t group, const Row& row) {
    return solved->groups[group].values(row, solved->examples);
  }};
  for (const logic::ClauseGroup& group : question.groups) {
    const auto function =
        std::ranges::find(functions, logic::group_function(solved->groups.size()), &Function::name);
    if (function == functions.end()) throw InputError("a declaration does not end");
    try {
      solved->groups
          .emplace_back(solved->program, static_cast<FunctionId>(function - functions.begin()), group,
                        strict_clauses)
          .add_to(domain);
    } catch (const InputError& error) {
      throw InputError(fmt::format("in {}: {}", subject_of(question, group), error.what()));
    }
  }
  return domain;
}

}  // namespace logicov::project
