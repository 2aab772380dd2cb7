// The mutation operators.
#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtCXX.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <llvm/ADT/StringExtras.h>

#include "frontend/driver/source_text.h"
#include "frontend/instrument/mutation.h"
#include "frontend/predicates/finding.h"
#include "frontend/predicates/splitting.h"

namespace logicov::frontend {
namespace {

using clang::BinaryOperator;
using clang::Expr;
using clang::Stmt;
using llvm::dyn_cast;
using llvm::isa;
using enum clang::BinaryOperatorKind;

/// A variable is replaced by this many others at most, the last declared first.
constexpr std::size_t kMaxOtherVariables = 2;

std::vector<clang::BinaryOperatorKind> family_of(const BinaryOperator& binary) {
  const clang::QualType left = binary.getLHS()->getType();
  const clang::QualType right = binary.getRHS()->getType();
  if (binary.isEqualityOp() &&
      (left->isPointerType() || binary.getLHS()->IgnoreParenImpCasts()->getType()->isBooleanType()))
    return {BO_EQ, BO_NE};
  if (binary.isComparisonOp() && binary.getOpcode() != BO_Cmp)
    return {BO_LT, BO_LE, BO_GT, BO_GE, BO_EQ, BO_NE};
  if (binary.isAdditiveOp() && left->isPointerType() && right->isIntegerType()) return {BO_Add, BO_Sub};
  if (left->isPointerType() || right->isPointerType()) return {};
  if (binary.isShiftOp()) return {BO_Shl, BO_Shr};
  if (binary.isBitwiseOp()) return {BO_And, BO_Or, BO_Xor};
  if (!binary.isAdditiveOp() && !binary.isMultiplicativeOp()) return {};
  if (left->isRealFloatingType()) return {BO_Add, BO_Sub, BO_Mul, BO_Div};
  return {BO_Add, BO_Sub, BO_Mul, BO_Div, BO_Rem};
}

bool is_statement_of(const Stmt& parent, const Stmt* part) {
  if (const auto* loop = dyn_cast<clang::CXXForRangeStmt>(&parent)) return part == loop->getBody();
  return part != condition_of(parent) &&
         isa<clang::CompoundStmt, clang::IfStmt, clang::WhileStmt, clang::DoStmt, clang::ForStmt,
             clang::SwitchCase, clang::LabelStmt>(parent);
}

class ChangeFinder {
 public:
  ChangeFinder(Tree& tree, FunctionId function, bool wants_further)
      : tree_(tree), context_(tree.context()), function_(function), wants_further_(wants_further) {}

  std::vector<MutantChange> find(clang::FunctionDecl& declaration) {
    llvm::append_range(scope_, declaration.parameters());
    visit(declaration.getBody());
    return std::move(changes_);
  }

 private:
  /// In a macro's body or argument, one edit of the source would change several places.
  [[nodiscard]] bool is_editable(const Expr& node) const {
    const clang::SourceManager& sources = context_.getSourceManager();
    const clang::SourceLocation place = node.getExprLoc();
    const bool is_whole_macro =
        isa<clang::IntegerLiteral, clang::FloatingLiteral, clang::CharacterLiteral>(node) &&
        place.isMacroID() && !sources.isMacroArgExpansion(place) &&
        !sources.getImmediateExpansionRange(place).getBegin().isMacroID();
    return place.isValid() && (place.isFileID() || is_whole_macro) && range_of(node).isValid() &&
           is_in_own_file(context_, range_of(node).getBegin());
  }

  [[nodiscard]] clang::CharSourceRange range_of(const Expr& node) const {
    return clang::Lexer::makeFileCharRange(clang::CharSourceRange::getTokenRange(node.getSourceRange()),
                                           context_.getSourceManager(), context_.getLangOpts());
  }

  [[nodiscard]] std::string text_of(const Expr& node) const {
    return text_in(context_, node.getSourceRange());
  }

  /// In parentheses, if another operator might take it apart.
  [[nodiscard]] std::string operand_text(const Expr& node, bool is_compared = false) const {
    const auto* binary = dyn_cast<BinaryOperator>(node.IgnoreImpCasts());
    const bool is_safe = binary == nullptr || (is_compared && binary->getOpcode() <= BO_Shr);
    return is_safe ? text_of(node) : '(' + text_of(node) + ')';
  }

  [[nodiscard]] Mutant mutant(const Expr& node, std::string kind, std::string replacement) const {
    const clang::CharSourceRange range = range_of(node);
    const std::uint32_t offset = context_.getSourceManager().getFileOffset(range.getBegin());
    return {function_,
            location_of(context_, node.getExprLoc()),
            std::move(kind),
            text_of(node),
            std::move(replacement),
            offset,
            context_.getSourceManager().getFileOffset(range.getEnd()) - offset};
  }

  void add_binary(BinaryOperator& binary) {
    if (binary.isLogicalOp()) {
      const auto side = [&](const Expr& node) {
        const auto* inner = dyn_cast<BinaryOperator>(node.IgnoreImpCasts());
        return inner != nullptr && inner->isLogicalOp() ? operand_text(node) : text_of(node);
      };
      const std::string text =
          fmt::format("{} {} {}", side(*binary.getLHS()), binary.getOpcode() == BO_LAnd ? "||" : "&&",
                      side(*binary.getRHS()));
      changes_.push_back({.kind = MutantChange::Kind::connective,
                          .node = &binary,
                          .mutants = {mutant(binary, "boolean", text)},
                          .is_complete = reads_only_variables(*binary.getRHS())});
      return;
    }
    if (!is_small_scalar(context_, binary.getLHS()->getType()) ||
        !is_small_scalar(context_, binary.getRHS()->getType()))
      return;
    MutantChange change{.kind = MutantChange::Kind::operation, .node = &binary};
    for (const clang::BinaryOperatorKind other : family_of(binary)) {
      if (other == binary.getOpcode()) continue;
      const bool compares = binary.isComparisonOp();
      change.operators.push_back(other);
      change.mutants.push_back(mutant(
          binary, compares ? "relational" : "arithmetic",
          fmt::format("{} {} {}", operand_text(*binary.getLHS(), compares),
                      BinaryOperator::getOpcodeStr(other).str(), operand_text(*binary.getRHS(), compares))));
    }
    if (!change.mutants.empty()) changes_.push_back(std::move(change));
  }

  /// To negate a comparison is to replace its operator.
  void add_negation(Stmt& owner, unsigned part, Expr& condition) {
    const Expr& bare = *condition.IgnoreImplicit();
    const auto* binary = dyn_cast<BinaryOperator>(bare.IgnoreParenImpCasts());
    const auto* negation = dyn_cast<clang::UnaryOperator>(&bare);
    if (!is_editable(bare) || (binary != nullptr && (binary->isComparisonOp() || isa<BinaryOperator>(owner))))
      return;
    const bool is_negated = negation != nullptr && negation->getOpcode() == clang::UO_LNot;
    const std::string text = is_negated ? text_of(*negation->getSubExpr())
                             : isa<clang::DeclRefExpr, clang::MemberExpr, clang::ParenExpr>(bare)
                                 ? '!' + text_of(bare)
                                 : "!(" + text_of(bare) + ')';
    changes_.push_back({.kind = MutantChange::Kind::negation,
                        .node = &condition,
                        .mutants = {mutant(bare, "negation", text)},
                        .owner = &owner,
                        .part = part});
  }

  void add_value(MutantChange& change, const char* kind, Expr* value, const std::string& text) const {
    change.values.push_back(value);
    change.mutants.push_back(mutant(*change.node, kind, text));
  }

  Expr* constant(const Expr& like, std::int64_t value) {
    const clang::QualType type = like.getType();
    Expr* number = clang::IntegerLiteral::Create(context_, llvm::APInt(64, value, true), context_.LongLongTy,
                                                 like.getExprLoc());
    return tree_.convert(number, type,
                         type->isBooleanType()        ? clang::CK_IntegralToBoolean
                         : type->isRealFloatingType() ? clang::CK_IntegralToFloating
                                                      : clang::CK_IntegralCast);
  }

  /// Before C23, `true` is a macro for 1.
  [[nodiscard]] bool is_truth_value(const Expr& node) const {
    return node.getType()->isBooleanType() || text_of(node) == "true" || text_of(node) == "false";
  }

  /// With the suffix that gives it the type of `like`.
  [[nodiscard]] std::string constant_text(const Expr& like, std::int64_t value) const {
    const clang::QualType type = like.getType().getCanonicalType();
    if (isa<clang::CharacterLiteral>(like) && value < 0x7F && llvm::isAlnum(static_cast<char>(value)))
      return fmt::format("'{:c}'", value);
    if (is_truth_value(like)) return value != 0 ? "true" : "false";
    if (type->isRealFloatingType())
      return fmt::format("{}.0{}", value, context_.getTypeSize(type) == 32 ? "f" : "");
    if (context_.getTypeSize(type) < 32) return std::to_string(value);
    return fmt::format("{}{}{}", value, type->isUnsignedIntegerType() ? "u" : "",
                       context_.getTypeSize(type) == 64 ? "L" : "");
  }

  void add_constants(MutantChange& change, const char* kind, const std::vector<std::int64_t>& values) {
    for (const std::int64_t value : values)
      add_value(change, kind, constant(*change.node, value), constant_text(*change.node, value));
  }

  [[nodiscard]] std::vector<std::int64_t> neighbours_of(const Expr& literal) const {
    if (const auto* real = dyn_cast<clang::FloatingLiteral>(&literal))
      return {real->getValue().isZero() ? 1 : 0};
    const llvm::APSInt known = literal.EvaluateKnownConstInt(context_);
    if (known.isNegative() || known.getActiveBits() > 62) return {0};
    const auto value = static_cast<std::int64_t>(known.getZExtValue());
    if (is_truth_value(literal)) return {1 - value};
    std::vector<std::int64_t> values;
    if (known != llvm::APSInt::getMaxValue(known.getBitWidth(), known.isUnsigned()))
      values.push_back(value + 1);
    if (value > 0 || known.isSigned()) values.push_back(value - 1);
    if (value > 1) values.push_back(0);
    return values;
  }

  void add_other_variables(MutantChange& change, const clang::ValueDecl& used) {
    std::set<llvm::StringRef> names{used.getName()};
    for (clang::VarDecl* other : llvm::reverse(scope_)) {
      const bool is_set = isa<clang::ParmVarDecl>(other) || other->hasInit();
      if (other->getName().empty() || !names.insert(other->getName()).second || !is_set ||
          !other->hasLocalStorage() || other->isImplicit() || other->getType().isVolatileQualified() ||
          !context_.hasSameUnqualifiedType(other->getType(), used.getType()) ||
          change.values.size() == kMaxOtherVariables)
        continue;
      add_value(change, "variable", tree_.value_of(*other, change.node->getExprLoc()),
                other->getNameAsString());
    }
  }

  void add_values(Expr& node, bool is_used) {
    if (!node.isPRValue() || !is_small_scalar(context_, node.getType())) return;
    MutantChange change{.node = &node};
    const auto* cast = dyn_cast<clang::ImplicitCastExpr>(&node);
    const auto* name = cast != nullptr && cast->getCastKind() == clang::CK_LValueToRValue
                           ? dyn_cast<clang::DeclRefExpr>(cast->getSubExpr())
                           : nullptr;
    auto* sign = dyn_cast<clang::UnaryOperator>(&node);
    if (isa<clang::IntegerLiteral, clang::FloatingLiteral, clang::CharacterLiteral,
            clang::CXXBoolLiteralExpr>(node)) {
      add_constants(change, "constant", neighbours_of(node));
    } else if (name != nullptr && llvm::is_contained(scope_, name->getDecl()) &&
               !name->getType().isVolatileQualified()) {
      add_other_variables(change, *name->getDecl());
    } else if (sign != nullptr &&
               (sign->getOpcode() == clang::UO_Minus || sign->getOpcode() == clang::UO_Not) &&
               !sign->HasSideEffects(context_)) {
      add_value(change, "negation", sign->getSubExpr(), text_of(*sign->getSubExpr()));
    } else if (isa<clang::CallExpr>(node) && is_used && node.getType()->isArithmeticType() &&
               !node.getType()->isEnumeralType() && !isa<clang::CXXOperatorCallExpr>(node)) {
      add_constants(change, "call", {0, 1});
      change.is_complete = false;
    }
    if (!change.values.empty()) changes_.push_back(std::move(change));
  }

  void add_swaps(clang::CallExpr& call) {
    const auto can_move = [&](const Expr* argument) {
      return argument->isPRValue() && !argument->isDefaultArgument() &&
             is_small_scalar(context_, argument->getType()) && !argument->HasSideEffects(context_) &&
             range_of(*argument).isValid();
    };
    const auto* overloaded = dyn_cast<clang::CXXOperatorCallExpr>(&call);
    if (overloaded != nullptr && (!wants_further_ || overloaded->getOperator() != clang::OO_Call)) return;
    // The first argument of `operator()` is the object that is called.
    const unsigned skipped = overloaded != nullptr ? 1 : 0;
    const Expr& callee = overloaded != nullptr ? *call.getArg(0) : *call.getCallee();
    for (unsigned index = skipped; index + 1 < call.getNumArgs(); ++index) {
      const Expr* first = call.getArg(index);
      const Expr* second = call.getArg(index + 1);
      if (!can_move(first) || !can_move(second) ||
          !context_.hasSameType(first->getType(), second->getType()) || text_of(*first) == text_of(*second))
        continue;
      std::vector<std::string> arguments;
      for (const Expr* argument : call.arguments()) {
        if (!argument->isDefaultArgument()) arguments.push_back(text_of(*argument));
      }
      std::swap(arguments[index], arguments[index + 1]);
      changes_.push_back(
          {.kind = MutantChange::Kind::swap,
           .node = &call,
           .mutants = {mutant(call, "argument",
                              fmt::format("{}({})", text_of(callee),
                                          fmt::join(llvm::drop_begin(arguments, skipped), ", ")))},
           .part = index});
    }
  }

  void add_assignment(MutantChange& change, const Expr& place) const {
    const auto* update = dyn_cast<clang::CompoundAssignOperator>(change.node);
    const auto* step = dyn_cast<clang::UnaryOperator>(change.node);
    const bool is_integer = place.getType()->isIntegerType();
    const bool fits = update != nullptr
                          ? (is_integer && update->getRHS()->getType()->isIntegerType()) ||
                                context_.hasSameUnqualifiedType(place.getType(), update->getRHS()->getType())
                          : is_integer && step != nullptr && step->isIncrementOp();
    if (!fits) return;
    change.updates.push_back(MutantChange::Update::assigned);
    change.mutants.push_back(
        mutant(*change.node, "arithmetic",
               fmt::format("{} = {}", text_of(place), update != nullptr ? text_of(*update->getRHS()) : "1")));
  }

  void add_statement(Expr& statement, bool is_loop_step) {
    Expr& bare = *statement.IgnoreImplicit();
    const auto* call = dyn_cast<clang::CallExpr>(&bare);
    const auto* assignment = dyn_cast<BinaryOperator>(&bare);
    const auto* step = dyn_cast<clang::UnaryOperator>(&bare);
    const Expr* place = assignment != nullptr && assignment->isAssignmentOp() ? assignment->getLHS()
                        : step != nullptr && step->isIncrementDecrementOp()   ? step->getSubExpr()
                                                                              : nullptr;
    if (!is_editable(bare) || (place == nullptr && (call == nullptr || call->getBuiltinCallee() != 0)))
      return;

    MutantChange change{
        .kind = MutantChange::Kind::statement, .node = &statement, .mutants = {mutant(bare, "deletion", "")}};
    const bool is_comparable = place != nullptr && &bare == &statement &&
                               is_small_scalar(context_, place->getType()) &&
                               !place->HasSideEffects(context_) && !place->getType().isVolatileQualified();
    change.is_complete = is_comparable && !place->getType()->isRealFloatingType() &&
                         (assignment == nullptr || !assignment->getRHS()->HasSideEffects(context_));
    // The place is named, so that its value before and after the statement can be compared.
    if (is_comparable) change.values = {const_cast<Expr*>(place)};
    if (is_comparable && !place->getType()->isBooleanType()) {
      if (step != nullptr) {
        change.mutants.push_back(
            mutant(bare, "arithmetic", (step->isIncrementOp() ? "--" : "++") + text_of(*place)));
      } else if (assignment->getOpcode() == BO_AddAssign || assignment->getOpcode() == BO_SubAssign) {
        change.mutants.push_back(mutant(
            bare, "arithmetic",
            fmt::format("{} {}= {}", text_of(*place), assignment->getOpcode() == BO_AddAssign ? '-' : '+',
                        text_of(*assignment->getRHS()))));
      }
      if (change.mutants.size() > 1) change.updates = {MutantChange::Update::reversed};
      if (wants_further_ && !is_loop_step) add_assignment(change, *place);
    }
    changes_.push_back(std::move(change));
  }

  /// Each value that `node` may yield becomes zero.
  void add_zeros(Expr& node) {
    if (const auto* choice = dyn_cast<clang::ConditionalOperator>(node.IgnoreParens())) {
      add_zeros(*choice->getTrueExpr());
      add_zeros(*choice->getFalseExpr());
      return;
    }
    const auto* binary = dyn_cast<BinaryOperator>(node.IgnoreParenImpCasts());
    if (!is_plain_number(node) || node.getType()->isBooleanType() || node.getType()->isEnumeralType() ||
        node.isEvaluatable(context_) ||
        (binary != nullptr && (binary->isComparisonOp() || binary->isLogicalOp())))
      return;
    MutantChange change{.node = &node};
    add_constants(change, "constant", {0});
    changes_.push_back(std::move(change));
  }

  /// A floating threshold moves by a hundredth, either way.
  void add_near_thresholds(Expr& operand) {
    auto* literal = dyn_cast<clang::FloatingLiteral>(operand.IgnoreParenImpCasts());
    if (literal == nullptr || !is_plain_number(*literal) || literal->getValue().isZero()) return;
    MutantChange change{.node = literal};
    for (const double factor : {0.99, 1.01}) {
      const std::string text = fmt::format("{:.6g}", factor * literal->getValueAsApproximateDouble());
      add_value(change, "constant",
                clang::FloatingLiteral::Create(context_, llvm::APFloat(literal->getSemantics(), text), false,
                                               literal->getType(), literal->getLocation()),
                text);
    }
    changes_.push_back(std::move(change));
  }

  /// A `short` or a `signed char` is widened without its sign.
  void add_lost_sign(clang::ImplicitCastExpr& cast) {
    const clang::QualType narrow = cast.getSubExpr()->getType();
    if (cast.getCastKind() != clang::CK_IntegralCast || !is_plain_number(cast) ||
        cast.isEvaluatable(context_) ||
        !(narrow->isSpecificBuiltinType(clang::BuiltinType::Short) ||
          narrow->isSpecificBuiltinType(clang::BuiltinType::SChar)) ||
        context_.getTypeSize(cast.getType()) <= context_.getTypeSize(narrow))
      return;
    const clang::QualType other = context_.getCorrespondingUnsignedType(narrow.getCanonicalType());
    MutantChange change{.node = &cast};
    add_value(change, "negation",
              tree_.convert(tree_.convert(cast.getSubExpr(), other, clang::CK_IntegralCast), cast.getType(),
                            clang::CK_IntegralCast),
              fmt::format("({}){}", other.getAsString(), operand_text(cast)));
    changes_.push_back(std::move(change));
  }

  [[nodiscard]] bool is_plain_number(const Expr& node) const {
    return node.isPRValue() && node.getType()->isArithmeticType() &&
           is_small_scalar(context_, node.getType()) && !node.HasSideEffects(context_) && is_editable(node);
  }

  void add_further(Stmt& parent, Expr& part) {
    const auto* binary = dyn_cast<BinaryOperator>(&parent);
    if (isa<clang::ReturnStmt>(parent) ||
        (binary != nullptr && (binary->getOpcode() == BO_Or || binary->getOpcode() == BO_Xor)))
      add_zeros(part);
    if (binary != nullptr && binary->isRelationalOp()) add_near_thresholds(part);
    if (auto* cast = dyn_cast<clang::ImplicitCastExpr>(&part)) add_lost_sign(*cast);
  }

  /// Clang needs these as constants, or works them out before it generates code.
  [[nodiscard]] bool is_fixed(const Stmt& parent, const Stmt& part) const {
    const auto* value = dyn_cast<Expr>(&part);
    const auto* call = dyn_cast<clang::CallExpr>(&parent);
    const auto* cast = dyn_cast<clang::CastExpr>(&parent);
    const auto* label = dyn_cast<clang::SwitchCase>(&parent);
    const auto* loop = dyn_cast<clang::CXXForRangeStmt>(&parent);
    const bool needs_constant = isa<clang::InitListExpr, clang::CXXNewExpr>(parent) ||
                                &part == condition_of(parent) ||
                                (call != nullptr && call->getBuiltinCallee() != 0);
    return isa<clang::AsmStmt, clang::BinaryConditionalOperator, clang::AtomicExpr, clang::OffsetOfExpr,
               clang::CXXRewrittenBinaryOperator, clang::UserDefinedLiteral>(parent) ||
           (label != nullptr && &part != label->getSubStmt()) ||
           (loop != nullptr && &part != loop->getBody() && &part != loop->getLoopVarStmt()) ||
           (cast != nullptr && cast->getCastKind() == clang::CK_NullToPointer) ||
           (needs_constant && value != nullptr && value->isEvaluatable(context_));
  }

  void visit_declarations(clang::DeclStmt& declarations) {
    for (clang::Decl* declaration : declarations.decls()) {
      auto* variable = dyn_cast<clang::VarDecl>(declaration);
      if (variable == nullptr) continue;
      const bool is_run =
          variable->hasLocalStorage() && variable->hasInit() && !variable->isCXXForRangeDecl();
      if (is_run && !(variable->getType().isConstQualified() && variable->getInit()->isEvaluatable(context_)))
        visit(variable->getInit());
      scope_.push_back(variable);
    }
  }

  void visit(Stmt* code, bool is_used = true) {
    if (auto* declarations = dyn_cast<clang::DeclStmt>(code)) return visit_declarations(*declarations);
    // The value of a statement expression is its last statement.
    if (isa<clang::StmtExpr>(code)) return;
    const std::size_t outer = scope_.size();
    const auto* binary = dyn_cast<BinaryOperator>(code);
    const auto* loop = dyn_cast<clang::ForStmt>(code);
    for (unsigned index = 0; Stmt * part : code->children()) {
      const unsigned position = index++;
      if (part == nullptr || !is_evaluated(context_, *code, part) || is_fixed(*code, *part)) continue;
      auto* value = dyn_cast<Expr>(part);
      const bool is_statement = value != nullptr && is_statement_of(*code, part);
      visit(part, !is_statement && (is_used || !isa<clang::FullExpr>(code)));
      if (is_statement) add_statement(*value, loop != nullptr && part == loop->getInc());
      if (wants_further_ && value != nullptr) add_further(*code, *value);
      if (part == condition_of(*code) || (binary != nullptr && binary->isLogicalOp()))
        add_negation(*code, position, *value);
    }
    if (!isa<clang::SwitchCase, clang::LabelStmt>(code)) scope_.resize(outer);

    auto* node = dyn_cast<Expr>(code);
    if (node == nullptr || !is_editable(*node)) return;
    if (auto* call = dyn_cast<clang::CallExpr>(node)) {
      if (call->getBuiltinCallee() != 0) return;
      add_swaps(*call);
    }
    binary != nullptr ? add_binary(*llvm::cast<BinaryOperator>(node)) : add_values(*node, is_used);
  }

  Tree& tree_;
  clang::ASTContext& context_;
  FunctionId function_;
  bool wants_further_;
  std::vector<clang::VarDecl*> scope_;
  std::vector<MutantChange> changes_;
};

}  // namespace

std::vector<MutantChange> find_changes(Tree& tree, clang::FunctionDecl& declaration, FunctionId function,
                                       bool wants_further) {
  return ChangeFinder(tree, function, wants_further).find(declaration);
}

}  // namespace logicov::frontend
