#include "frontend/instrument/probing.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Expr.h>
#include <clang/AST/Stmt.h>
#include <fmt/format.h>

#include <clang/AST/Attr.h>
#include "frontend/driver/bits.h"
#include "frontend/driver/source_text.h"
#include "frontend/instrument/markers.h"
#include "frontend/predicates/finding.h"
#include "frontend/predicates/value_sources.h"
#include "model/error.h"
#include "model/probe_calls.h"

namespace logicov::frontend {
namespace {

using clang::Expr;

/// Gives `clause` the facts that explain a proof about it.
void add_explanations(const clang::ASTContext& context, const ValueSources& sources, const Expr& expression,
                      Clause& clause) {
  clause.sources = sources.of(expression);
  clause.deciding_type = deciding_type_of(context, expression);
}

}  // namespace

void Prober::find(clang::FunctionDecl& declaration, FunctionId function, const std::set<Reading>& readings) {
  unit_.functions[function].entry = unit_.probes.add(
      {ProbeKind::entry, function, unit_.functions[function].location, unit_.functions[function].name});

  std::vector<clang::SwitchStmt*> switches;
  const ValueSources sources(context_, declaration.getBody());
  for (const Reading reading : readings) {
    Found found = find_predicates(context_, declaration, reading);
    for (Split& split : found.predicates) {
      for (const Split::Leaf& leaf : split.leaves)
        add_explanations(context_, sources, expression_in(leaf.slot), split.predicate.clauses[leaf.clause]);
      enter(split, function);
    }
    switches = std::move(found.switches);
  }
  std::map<std::string, unsigned> ordinals;
  for (clang::SwitchStmt* statement : switches) add_switch(*statement, function, ordinals);
  switches_.insert(switches_.end(), switches.begin(), switches.end());
}

void Prober::find(const SharedInitialiser& initialiser, const std::set<Reading>& readings) {
  for (const Reading reading : readings) {
    for (Split& split : find_predicates(context_, *initialiser.value, reading).predicates) {
      split.predicate.is_shared = true;
      if (initialiser.runs_at_start)
        split.predicate.obstacle = "a decision in the initialiser of a global, which runs before any test";
      enter(split, initialiser.owner);
    }
  }
}

void Prober::place_all() {
  // Where the instances of a template share an expression, a probe could not tell which one is running.
  std::map<Slot, std::set<FunctionId>> owners;
  for (const Split& split : splits_) {
    for (const Split::Leaf& leaf : split.leaves) owners[leaf.slot].insert(split.predicate.function);
  }
  for (Split& split : llvm::reverse(splits_)) {
    if (llvm::any_of(split.leaves, [&](const Split::Leaf& leaf) { return owners[leaf.slot].size() > 1; })) {
      unit_.predicates[unit_.probes[split.predicate.probe].predicate].obstacle = split.predicate.obstacle =
          "a predicate that the instances of a template share";
    }
    place(split);
  }
  for (std::uint32_t index = 0; clang::SwitchStmt * statement : switches_) {
    Expr* selector = statement->getCond();
    statement->setCond(tree_.pass(probe_calls::kSwitch, index++, selector));
  }
}

void Prober::enter(Split& split, FunctionId function) {
  Predicate& predicate = split.predicate;
  if (predicate.clauses.size() > kMaxClauses) {
    throw InputError(fmt::format("{}:{}:{}: the predicate has {} clauses; the limit is {}",
                                 unit_.file.string(), predicate.location.line, predicate.location.column,
                                 predicate.clauses.size(), kMaxClauses));
  }
  const auto id = static_cast<PredicateId>(unit_.predicates.size());
  predicate.function = function;
  std::string key = predicate.text;
  std::erase(key, ' ');
  predicate.ordinal = ++ordinals_[{function, predicate.reading, key}];
  predicate.probe =
      unit_.probes.add({ProbeKind::predicate, function, predicate.location, predicate.text, id});
  for (ClauseIndex index = 0; index < predicate.clauses.size(); ++index) {
    Clause& clause = predicate.clauses[index];
    clause.probe =
        unit_.probes.add({ProbeKind::clause, function, clause.location,
                          clause.text_in_macro.empty() ? clause.text : clause.text_in_macro, id, index});
  }
  unit_.predicates.add(predicate);
  splits_.push_back(std::move(split));
}

void Prober::place(const Split& split) {
  const Predicate& predicate = split.predicate;
  if (!predicate.obstacle.empty()) return;
  std::vector<Expr*> values;
  for (const Split::Leaf& leaf : split.leaves) {
    values.push_back(tree_.truth_of(&expression_in(leaf.slot)));
    replace(leaf.slot,
            tree_.call(probe_calls::kClause, index_of(predicate.clauses[leaf.clause].probe), values.back()));
  }
  for (const auto& [comparison, first] : split.comparisons) {
    const std::uint32_t probe = index_of(predicate.clauses[first].probe);
    const bool is_unsigned = comparison->getRHS()->getType()->isUnsignedIntegerType();
    comparison->setLHS(tree_.pass(marker::kLeft, probe, comparison->getLHS()));
    comparison->setRHS(
        tree_.pass(is_unsigned ? marker::kUnsignedRight : marker::kRight, probe, comparison->getRHS()));
  }
  if (predicate.reading != Reading::evaluated) {
    for (const Split::Skip& skip : split.skips) place_copies(split, skip, values);
  }
  const std::uint32_t probe = index_of(predicate.probe);
  replace(split.root, tree_.sequence(tree_.call(probe_calls::kBegin, probe),
                                     tree_.call(probe_calls::kDecided, probe,
                                                tree_.truth_of(&expression_in(split.root)))));
}

/// Turns `a && b` into `(a || (copies of b, 0)) && b`, and likewise for `||`.
void Prober::place_copies(const Split& split, const Split::Skip& skip, const std::vector<Expr*>& values) {
  Expr* copies = tree_.number(skip.is_conjunction ? 0 : 1);
  for (std::size_t index = skip.end_leaf; index-- > skip.first_leaf;) {
    const Split::Leaf& leaf = split.leaves[index];
    const std::uint32_t probe = index_of(split.predicate.clauses[leaf.clause].probe);
    Expr* copy = tree_.join(clang::BO_LAnd, tree_.call(probe_calls::kCopy, probe),
                            tree_.call(probe_calls::kCopied, probe, values[index]));
    copies = tree_.sequence(copy, copies);
  }
  replace(skip.left, tree_.truth_of(tree_.join(skip.is_conjunction ? clang::BO_LOr : clang::BO_LAnd,
                                               &expression_in(skip.left), copies)));
}

void Prober::add_switch(clang::SwitchStmt& statement, FunctionId function,
                        std::map<std::string, unsigned>& ordinals) {
  Expr* selector = statement.getCond();
  const Written written = written_form(context_, *selector);
  const unsigned width = context_.getIntWidth(selector->getType());
  const auto add_probe = [&](const Location& location, std::string text) {
    return unit_.probes.add({ProbeKind::case_label, function, location, std::move(text)});
  };
  const auto value_of = [&](const Expr* label) {
    return bits_of(label->EvaluateKnownConstInt(context_).extOrTrunc(width));
  };

  std::vector<const clang::SwitchCase*> labels;
  for (const auto* label = statement.getSwitchCaseList(); label != nullptr;
       label = label->getNextSwitchCase()) {
    labels.push_back(label);
  }
  std::string key = written.text;
  std::erase(key, ' ');
  Switch result{.function = function, .text = written.text, .ordinal = ++ordinals[key]};
  result.line = written.location.line;
  Location otherwise = written.location;
  for (const clang::SwitchCase* label : llvm::reverse(labels)) {
    const auto* option = llvm::dyn_cast<clang::CaseStmt>(label);
    if (option == nullptr) {
      otherwise = location_of(context_, label->getKeywordLoc());
      continue;
    }
    std::string text = "case " + written_form(context_, *option->getLHS()).text;
    if (option->getRHS() != nullptr) text += " ... " + written_form(context_, *option->getRHS()).text;
    result.cases.push_back({value_of(option->getLHS()),
                            value_of(option->getRHS() ? option->getRHS() : option->getLHS()),
                            add_probe(location_of(context_, label->getKeywordLoc()), text)});
  }
  result.otherwise = add_probe(otherwise, "default");

  unit_.switches.push_back(std::move(result));
}

/// Only a truth value is ever replaced where its type matters, and then by one of the same type.
void Prober::replace(Slot slot, Expr* truth) {
  const clang::QualType type = expression_in(slot).getType();
  if (type->isRealFloatingType()) {
    *slot = tree_.convert(truth, type, clang::CK_IntegralToFloating);
  } else if (type->isIntegerType() && !type->isBooleanType()) {
    *slot = tree_.convert(truth, type, clang::CK_IntegralCast);
  } else {
    *slot = truth;
  }
}

}  // namespace logicov::frontend
