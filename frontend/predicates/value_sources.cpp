#include "frontend/predicates/value_sources.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Expr.h>
#include <clang/AST/Stmt.h>
#include <clang/Basic/SourceManager.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

#include "frontend/driver/source_text.h"

namespace logicov::frontend {
namespace {

/// More would not help a reader.
constexpr std::size_t kMaxSourcesOfPlace = 3;
constexpr std::size_t kMaxSourcesOfClause = 4;

llvm::FoldingSetNodeID key_of_variable(const clang::Decl& variable) {
  llvm::FoldingSetNodeID key;
  key.AddPointer(variable.getCanonicalDecl());
  return key;
}

/// The result of a function that the unit lacks may be anything, so it explains nothing.
bool is_arbitrary(const clang::Expr& value) {
  const auto* call = llvm::dyn_cast<clang::CallExpr>(value.IgnoreParenImpCasts());
  return call != nullptr && (call->getDirectCallee() == nullptr || !call->getDirectCallee()->isDefined());
}

}  // namespace

ValueSources::ValueSources(const clang::ASTContext& context, const clang::Stmt* body) : context_(context) {
  collect(body);
}

llvm::FoldingSetNodeID ValueSources::key_of_place(const clang::Expr& place) const {
  const clang::Expr* bare = place.IgnoreParenImpCasts();
  if (const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(bare)) return key_of_variable(*name->getDecl());
  llvm::FoldingSetNodeID key;
  bare->Profile(key, context_, /*Canonical=*/true);
  return key;
}

void ValueSources::collect(const clang::Stmt* code) {
  if (code == nullptr) return;
  if (const auto* binary = llvm::dyn_cast<clang::BinaryOperator>(code)) {
    if (binary->isAssignmentOp() && !is_arbitrary(*binary->getRHS()))
      sites_[key_of_place(*binary->getLHS())].push_back({binary->getSourceRange()});
  } else if (const auto* unary = llvm::dyn_cast<clang::UnaryOperator>(code)) {
    if (unary->isIncrementDecrementOp())
      sites_[key_of_place(*unary->getSubExpr())].push_back({unary->getSourceRange()});
  } else if (const auto* choice = llvm::dyn_cast<clang::SwitchStmt>(code)) {
    sites_[key_of_place(*choice->getCond())].push_back(
        {{choice->getSwitchLoc(), choice->getRParenLoc()}, choice->getEndLoc()});
  } else if (const auto* declarations = llvm::dyn_cast<clang::DeclStmt>(code)) {
    for (const clang::Decl* declaration : declarations->decls()) {
      const auto* variable = llvm::dyn_cast<clang::VarDecl>(declaration);
      if (variable != nullptr && variable->hasInit() && !variable->isImplicit() &&
          !is_arbitrary(*variable->getInit()) &&
          (variable->hasLocalStorage() || variable->getType().isConstant(context_)))
        sites_[key_of_variable(*variable)].push_back({{variable->getLocation(), variable->getEndLoc()}});
    }
  }
  for (const clang::Stmt* part : code->children()) collect(part);
}

ValueSource ValueSources::source_at(clang::SourceRange text) const {
  return {shortened(text_in(context_, text)), location_of(context_, text.getBegin()).line};
}

void ValueSources::add_definition(const clang::Decl& declaration, std::vector<ValueSource>& sources) const {
  const auto is_own = [&](const clang::Decl* definition) {
    return definition != nullptr && !definition->isImplicit() &&
           is_in_own_file(context_, context_.getSourceManager().getExpansionLoc(definition->getLocation()));
  };
  if (const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&declaration)) {
    if (is_own(function->getDefinition()))
      sources.push_back({function->getNameAsString() + "()",
                         location_of(context_, function->getDefinition()->getLocation()).line, true});
  } else if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(&declaration)) {
    const clang::VarDecl* definition = variable->getDefinition();
    if (!variable->isFileVarDecl() || !variable->getType().isConstant(context_) || !is_own(definition))
      return;
    // A table may be far too long to quote.
    const bool is_quoted = variable->getType()->isScalarType();
    sources.push_back(source_at(
        {definition->getLocation(), is_quoted ? definition->getEndLoc() : definition->getLocation()}));
    sources.back().is_name = !is_quoted;
  }
}

void ValueSources::add_sources(const clang::Stmt& part, clang::SourceLocation clause,
                               std::vector<ValueSource>& sources) const {
  if (sources.size() >= kMaxSourcesOfClause || llvm::isa<clang::UnaryExprOrTypeTraitExpr>(part)) return;
  if (const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(&part)) add_definition(*name->getDecl(), sources);
  if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(&part))
    add_definition(*member->getMemberDecl(), sources);

  const auto* place = llvm::dyn_cast<clang::Expr>(&part);
  const bool is_place = place != nullptr && place->isLValue() && place == place->IgnoreParenImpCasts();
  const auto found = is_place ? sites_.find(key_of_place(*place)) : sites_.end();
  if (found == sites_.end()) {
    for (const clang::Stmt* child : part.children()) {
      if (child != nullptr) add_sources(*child, clause, sources);
    }
    return;
  }
  const auto comes_first = [&](clang::SourceLocation other) {
    return other.isValid() && context_.getSourceManager().isBeforeInTranslationUnit(other, clause);
  };
  const auto end = std::ranges::partition_point(
      found->second, [&](const Site& site) { return comes_first(site.text.getBegin()); });
  for (auto site = end - std::min<std::ptrdiff_t>(end - found->second.begin(), kMaxSourcesOfPlace);
       site != end; ++site) {
    if (!comes_first(site->end_of_effect)) sources.push_back(source_at(site->text));
  }
}

std::vector<ValueSource> ValueSources::of(const clang::Expr& clause) const {
  std::vector<ValueSource> sources;
  if (clause.getBeginLoc().isValid()) add_sources(clause, clause.getBeginLoc(), sources);
  return sources;
}

std::optional<DecidingType> deciding_type_of(const clang::ASTContext& context, const clang::Expr& clause) {
  const auto* comparison = llvm::dyn_cast<clang::BinaryOperator>(clause.IgnoreParenImpCasts());
  if (comparison == nullptr || !(comparison->isRelationalOp() || comparison->isEqualityOp()))
    return std::nullopt;
  clang::Expr::EvalResult constant;
  const bool is_reversed = !comparison->getRHS()->EvaluateAsInt(constant, context);
  if (is_reversed && !comparison->getLHS()->EvaluateAsInt(constant, context)) return std::nullopt;
  const clang::Expr& converted = *(is_reversed ? comparison->getRHS() : comparison->getLHS());
  const clang::Expr& operand = *converted.IgnoreParenImpCasts();
  if (!operand.getType()->isIntegralOrEnumerationType()) return std::nullopt;
  const bool is_unsigned = operand.getType()->isUnsignedIntegerOrEnumerationType();
  // A negative value would wrap around.
  if (!is_unsigned && converted.getType()->isUnsignedIntegerType()) return std::nullopt;

  const clang::FieldDecl* field = operand.getSourceBitField();
  const unsigned bits =
      field != nullptr ? field->getBitWidth()->EvaluateKnownConstInt(context).getZExtValue() : 0;
  const unsigned width = bits != 0 ? bits : context.getIntWidth(operand.getType());
  const llvm::APSInt least = llvm::APSInt::getMinValue(width, is_unsigned);
  const llvm::APSInt greatest = llvm::APSInt::getMaxValue(width, is_unsigned);
  const int low = llvm::APSInt::compareValues(least, constant.Val.getInt());
  const int high = llvm::APSInt::compareValues(greatest, constant.Val.getInt());
  const clang::BinaryOperatorKind kind =
      is_reversed ? clang::BinaryOperator::reverseComparisonOp(comparison->getOpcode())
                  : comparison->getOpcode();
  const bool is_decided_by_least = low > 0 || (low == 0 && (kind == clang::BO_LT || kind == clang::BO_GE));
  const bool is_decided_by_greatest =
      high < 0 || (high == 0 && (kind == clang::BO_GT || kind == clang::BO_LE));
  if (!is_decided_by_least && !is_decided_by_greatest) return std::nullopt;
  return DecidingType{.operand = text_with_arguments(context, operand),
                      .name = operand.getType().getUnqualifiedType().getAsString(context.getPrintingPolicy()),
                      .bits = bits,
                      .least = llvm::toString(least, 10),
                      .greatest = llvm::toString(greatest, 10),
                      .is_about_sign = is_unsigned && is_decided_by_least};
}

}  // namespace logicov::frontend
