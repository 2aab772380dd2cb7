#include "frontend/probing.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Expr.h>
#include <clang/AST/Stmt.h>
#include <fmt/format.h>

#include <clang/AST/Attr.h>
#include "frontend/bits.h"
#include "frontend/finding.h"
#include "frontend/source_text.h"
#include "model/error.h"
#include "model/probe_calls.h"

namespace logicov {
namespace {

using clang::Expr;

Expr* convert(const clang::ASTContext& context, Expr* value, clang::QualType type, clang::CastKind kind) {
  return clang::ImplicitCastExpr::Create(context, type, kind, value, nullptr, clang::VK_PRValue, {});
}

clang::CastKind cast_to_truth(clang::QualType type) {
  if (type->isRealFloatingType()) return clang::CK_FloatingToBoolean;
  if (type->isComplexType()) return clang::CK_FloatingComplexToBoolean;
  if (type->isComplexIntegerType()) return clang::CK_IntegralComplexToBoolean;
  return type->isIntegerType() ? clang::CK_IntegralToBoolean : clang::CK_PointerToBoolean;
}

clang::FunctionDecl* declare(clang::ASTContext& context, std::string_view name, clang::QualType result,
                             llvm::ArrayRef<clang::QualType> types) {
  auto* function = clang::FunctionDecl::Create(
      context, context.getTranslationUnitDecl(), {}, {}, &context.Idents.get(name),
      context.getFunctionType(result, types, {}), nullptr, clang::SC_Extern);
  std::vector<clang::ParmVarDecl*> parameters;
  for (const clang::QualType type : types) {
    parameters.push_back(clang::ParmVarDecl::Create(context, function, {}, {}, nullptr, type, nullptr,
                                                    clang::SC_None, nullptr));
  }
  function->setParams(parameters);
  if (context.getLangOpts().CPlusPlus) {
    function->addAttr(clang::AsmLabelAttr::CreateImplicit(context, name, /*IsLiteralLabel=*/false));
    function->addAttr(clang::NoThrowAttr::CreateImplicit(context));
  }
  return function;
}

}  // namespace

void Prober::find(clang::FunctionDecl& declaration, FunctionId function, const std::set<Reading>& readings) {
  unit_.probes.add(
      {ProbeKind::entry, function, unit_.functions[function].location, unit_.functions[function].name});

  std::vector<clang::SwitchStmt*> switches;
  for (const Reading reading : readings) {
    Found found = find_predicates(context_, declaration, reading);
    std::map<std::string, unsigned> ordinals;
    for (Split& split : found.predicates) {
      std::string key = split.predicate.text;
      std::erase(key, ' ');
      enter(split, function, ++ordinals[key]);
      splits_.push_back(std::move(split));
    }
    switches = std::move(found.switches);
  }
  std::map<std::string, unsigned> ordinals;
  for (clang::SwitchStmt* statement : switches) add_switch(*statement, function, ordinals);
  switches_.insert(switches_.end(), switches.begin(), switches.end());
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
    const std::string name =
        fmt::format("{} {}", probe_calls::kSwitch, selector->getType().getCanonicalType().getAsString());
    statement->setCond(call(name, index++, selector));
  }
}

void Prober::enter(Split& split, FunctionId function, unsigned ordinal) {
  Predicate& predicate = split.predicate;
  if (predicate.clauses.size() > kMaxClauses) {
    throw InputError(fmt::format("{}:{}:{}: the predicate has {} clauses; the limit is {}",
                                 unit_.file.string(), predicate.location.line, predicate.location.column,
                                 predicate.clauses.size(), kMaxClauses));
  }
  const auto id = static_cast<PredicateId>(unit_.predicates.size());
  predicate.function = function;
  predicate.ordinal = ordinal;
  predicate.probe =
      unit_.probes.add({ProbeKind::predicate, function, predicate.location, predicate.text, id});
  for (ClauseIndex index = 0; index < predicate.clauses.size(); ++index) {
    Clause& clause = predicate.clauses[index];
    clause.probe = unit_.probes.add({ProbeKind::clause, function, clause.location, clause.text, id, index});
  }
  unit_.predicates.add(predicate);
}

void Prober::place(const Split& split) {
  const Predicate& predicate = split.predicate;
  if (!predicate.obstacle.empty()) return;
  std::vector<Expr*> values;
  for (const Split::Leaf& leaf : split.leaves) {
    values.push_back(truth_of(&expression_in(leaf.slot)));
    replace(leaf.slot,
            call(probe_calls::kClause, index_of(predicate.clauses[leaf.clause].probe), values.back()));
  }
  if (predicate.reading == Reading::textbook) {
    for (const Split::Skip& skip : split.skips) place_copies(split, skip, values);
  }
  const std::uint32_t probe = index_of(predicate.probe);
  replace(split.root, join(clang::BO_Comma, call(probe_calls::kBegin, probe),
                           call(probe_calls::kDecided, probe, truth_of(&expression_in(split.root)))));
}

/// Turns `a && b` into `(a || (copies of b, 0)) && b`, and likewise for `||`.
void Prober::place_copies(const Split& split, const Split::Skip& skip, const std::vector<Expr*>& values) {
  Expr* copies = number(skip.is_conjunction ? 0 : 1);
  for (std::size_t index = skip.end_leaf; index-- > skip.first_leaf;) {
    const Split::Leaf& leaf = split.leaves[index];
    const std::uint32_t probe = index_of(split.predicate.clauses[leaf.clause].probe);
    Expr* copy = join(clang::BO_LAnd, call(probe_calls::kCopy, probe),
                      call(probe_calls::kCopied, probe, values[index]));
    copies = join(clang::BO_Comma, copy, copies);
  }
  replace(skip.left, truth_of(join(skip.is_conjunction ? clang::BO_LOr : clang::BO_LAnd,
                                   &expression_in(skip.left), copies)));
}

void Prober::add_switch(clang::SwitchStmt& statement, FunctionId function,
                        std::map<std::string, unsigned>& ordinals) {
  Expr* selector = statement.getCond();
  const Written written = written_form(context_, *selector);
  const unsigned width = context_.getIntWidth(selector->getType());
  const auto add_probe = [&](Location location, std::string text) {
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
  Switch result{.function = function, .text = written.text, .ordinal = ++ordinals[written.text]};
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

Expr* Prober::call(std::string_view name, std::uint32_t index, Expr* value) {
  std::vector<Expr*> arguments{number(index)};
  std::vector<clang::QualType> types{context_.IntTy};
  if (value != nullptr) {
    arguments.push_back(value);
    types.push_back(value->getType());
  }
  const clang::QualType result = value != nullptr ? value->getType() : context_.BoolTy;
  clang::FunctionDecl*& function = declared_[std::string(name)];
  if (function == nullptr) function = declare(context_, name, result, types);
  const clang::SourceLocation place = value != nullptr ? value->getExprLoc() : clang::SourceLocation();
  auto* reference = clang::DeclRefExpr::Create(context_, {}, {}, function, false, place, function->getType(),
                                               clang::VK_PRValue);
  Expr* callee = convert(context_, reference, context_.getPointerType(function->getType()),
                         clang::CK_FunctionToPointerDecay);
  return clang::CallExpr::Create(context_, callee, arguments, result, clang::VK_PRValue, place, {});
}

Expr* Prober::truth_of(Expr* scalar) {
  if (scalar->getType()->isBooleanType()) return scalar;
  return convert(context_, scalar, context_.BoolTy, cast_to_truth(scalar->getType()));
}

Expr* Prober::number(std::uint32_t value) {
  return clang::IntegerLiteral::Create(context_, llvm::APInt(context_.getIntWidth(context_.IntTy), value),
                                       context_.IntTy, {});
}

Expr* Prober::join(clang::BinaryOperatorKind kind, Expr* left, Expr* right) {
  const clang::QualType type = kind == clang::BO_Comma ? right->getType() : context_.IntTy;
  return clang::BinaryOperator::Create(context_, left, right, kind, type, clang::VK_PRValue,
                                       clang::OK_Ordinary, right->getExprLoc(), {});
}

/// Only a truth value is ever replaced where its type matters, and then by one of the same type.
void Prober::replace(Slot slot, Expr* truth) {
  const clang::QualType type = expression_in(slot).getType();
  if (type->isRealFloatingType()) {
    *slot = convert(context_, truth, type, clang::CK_IntegralToFloating);
  } else if (type->isIntegerType() && !type->isBooleanType()) {
    *slot = convert(context_, truth, type, clang::CK_IntegralCast);
  } else {
    *slot = truth;
  }
}

}  // namespace logicov
