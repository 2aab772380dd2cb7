#include "logic/expression/question.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "model/error.h"

namespace logicov::logic {
namespace {

Syntax with_identifiers(Syntax syntax) {
  if (syntax.form == SyntaxForm::name) syntax.text = identifier_for(syntax.text);
  // No clause follows a pointer, so one is a number that may be 0.
  if (syntax.form == SyntaxForm::literal &&
      std::isalpha(static_cast<unsigned char>(syntax.text.front())) != 0)
    syntax.text = "0";
  for (Syntax& operand : syntax.operands) operand = with_identifiers(std::move(operand));
  return syntax;
}

class Reader {
 public:
  Reader(const Declarations& declared, std::span<const Syntax* const> expressions)
      : declared_(declared), numbers_(declared, expressions) {}

  Statement statement(const Syntax& syntax) { return {grouped(syntax), formula(syntax)}; }

  [[nodiscard]] const std::vector<Clause>& clauses() const { return clauses_; }
  [[nodiscard]] const std::vector<std::string>& code() const { return code_; }

  [[nodiscard]] std::vector<ClauseGroup> groups() const {
    // Each clause gets the number of the first clause that a chain of shared variables ties it to.
    std::vector<ClauseIndex> leader(clauses_.size());
    std::iota(leader.begin(), leader.end(), 0);
    for (const Use& use : uses_) {
      for (const ClauseIndex clause : use.clauses) {
        const auto [first, last] = std::minmax({leader[clause], leader[use.clauses.front()]});
        if (first != last) std::ranges::replace(leader, last, first);
      }
    }
    std::map<ClauseIndex, ClauseGroup> by_leader;
    for (ClauseIndex clause = 0; clause < leader.size(); ++clause)
      by_leader[leader[clause]].clauses.push_back(clause);
    for (const Use& use : uses_) {
      by_leader[leader[use.clauses.front()]].variables.push_back(
          {use.name, declared_.contains(use.name), !numbers_.contains(use.name), numbers_.is_real(use.name)});
    }
    std::vector<ClauseGroup> groups;
    for (auto& [first, group] : by_leader) {
      const bool is_free = group.clauses.size() == 1 && group.variables.size() == 1 &&
                           group.variables[0].is_boolean && group.variables[0].name == clauses_[first].text;
      if (!is_free) groups.push_back(std::move(group));
    }
    return groups;
  }

 private:
  struct Use {
    std::string name;
    std::vector<ClauseIndex> clauses;
  };

  Formula formula(const Syntax& syntax) {
    if (syntax.form == SyntaxForm::truth || syntax.text == "0" || syntax.text == "1") {
      return Formula::constant(syntax.text == "true" || syntax.text == "1");
    }
    if (syntax.form == SyntaxForm::negation) return Formula::negation(formula(syntax.operands[0]));
    const std::optional<Connective> connective = connective_of(syntax);
    if (!connective) return Formula::leaf(clause(syntax));

    Formula left = formula(syntax.operands[0]);
    if (syntax.form == SyntaxForm::implication) left = Formula::negation(std::move(left));
    const bool short_circuits = syntax.form == SyntaxForm::implication ||
                                syntax.form == SyntaxForm::disjunction ||
                                syntax.form == SyntaxForm::conjunction;
    return Formula::binary(*connective, std::move(left), formula(syntax.operands[1]), short_circuits);
  }

  [[nodiscard]] std::optional<Connective> connective_of(const Syntax& syntax) const {
    const auto between_booleans = [&](Connective connective) {
      const bool holds = numbers_.is_boolean(syntax.operands[1]) && numbers_.is_boolean(syntax.operands[0]);
      return holds ? std::optional(connective) : std::nullopt;
    };
    switch (syntax.form) {
      case SyntaxForm::equivalence: return Connective::equivalence;
      case SyntaxForm::implication:
      case SyntaxForm::disjunction: return Connective::disjunction;
      case SyntaxForm::exclusive_or: return Connective::exclusive_or;
      case SyntaxForm::conjunction: return Connective::conjunction;
      case SyntaxForm::bit_or: return between_booleans(Connective::disjunction);
      case SyntaxForm::bit_xor: return between_booleans(Connective::exclusive_or);
      case SyntaxForm::bit_and: return between_booleans(Connective::conjunction);
      case SyntaxForm::equality:
        return between_booleans(syntax.text == "==" ? Connective::equivalence : Connective::exclusive_or);
      default: return std::nullopt;  // The rest compute or compare numbers.
    }
  }

  ClauseIndex clause(const Syntax& syntax) {
    std::string text = as_c(syntax);
    const auto index =
        static_cast<ClauseIndex>(std::ranges::find(clauses_, text, &Clause::text) - clauses_.begin());
    if (index < clauses_.size()) return index;
    if (index == kMaxClauses) throw InputError(fmt::format("there are more than {} clauses", kMaxClauses));
    clauses_.push_back({.text = std::move(text)});
    code_.push_back(as_c(with_identifiers(syntax)));
    note_uses(syntax, index);
    return index;
  }

  void note_uses(const Syntax& syntax, ClauseIndex clause) {
    for (const Syntax& operand : syntax.operands) note_uses(operand, clause);
    if (syntax.form != SyntaxForm::name) return;
    const auto declared = declared_.find(syntax.text);
    if (declared != declared_.end() &&
        (declared->second == Declared::constant || declared->second == Declared::real_constant))
      return;
    const auto use = std::ranges::find(uses_, syntax.text, &Use::name);
    (use == uses_.end() ? uses_.emplace_back(Use{syntax.text}) : *use).clauses.push_back(clause);
  }

  const Declarations& declared_;
  NumberNames numbers_;
  std::vector<Clause> clauses_;
  std::vector<std::string> code_;
  std::vector<Use> uses_;
};

}  // namespace

Question pose(const Expressions& expressions, const Declarations& declared) {
  std::vector<const Syntax*> all{&expressions.predicate};
  for (const Syntax& assumption : expressions.assumptions) all.push_back(&assumption);
  if (expressions.other) all.push_back(&*expressions.other);

  Reader reader(declared, all);
  Question question{.predicate = reader.statement(expressions.predicate)};
  question.own_clauses = reader.clauses().size();
  if (question.own_clauses == 0) throw InputError("the expression is a constant, so it has no clauses");
  for (const Syntax& assumption : expressions.assumptions)
    question.assumptions.push_back(reader.statement(assumption));
  if (expressions.other) question.other = reader.statement(*expressions.other);
  question.clauses = reader.clauses();
  question.code = reader.code();
  question.groups = reader.groups();
  return question;
}

}  // namespace logicov::logic
