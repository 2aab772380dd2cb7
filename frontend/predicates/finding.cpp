#include "frontend/predicates/finding.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Expr.h>
#include <clang/AST/Stmt.h>

#include <set>

#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtCXX.h>
#include "frontend/driver/source_text.h"

namespace logicov::frontend {
namespace {

using clang::Stmt;
using llvm::dyn_cast;
using llvm::isa;

/// What becomes of an expression's value.
enum class Use { other, tested, kept, returned };

class PredicateFinder {
 public:
  PredicateFinder(const clang::ASTContext& context, Reading reading) : context_(context), reading_(reading) {}

  void visit(Slot slot, Use use) {
    if (*slot == nullptr) return;
    // A range designator shares one expression among many elements.
    if (isa<clang::Expr>(*slot) && is_predicate(expression_in(slot), use) && seen_.insert(*slot).second) {
      add_predicate(slot);
    } else if (!seen_.contains(*slot)) {
      visit_parts(**slot, use);
    }
  }

  /// An initialiser does not give its slot away, so a scalar one is put into parentheses, which do.
  void visit_initialiser(clang::CXXCtorInitializer*& initialiser) {
    clang::Expr* value = initialiser->getInit();
    if (initialiser->isMemberInitializer() && value->getType()->isScalarType() && value->isPRValue() &&
        !isa<clang::ParenExpr, clang::InitListExpr, clang::ImplicitValueInitExpr>(value)) {
      value = new (context_) clang::ParenExpr(value->getBeginLoc(), value->getEndLoc(), value);
      const int order = initialiser->getSourceOrder();
      initialiser = new (context_) clang::CXXCtorInitializer(
          initialiser->getMember()->getASTContext(), initialiser->getMember(),
          initialiser->getMemberLocation(), initialiser->getLParenLoc(), value, initialiser->getRParenLoc());
      initialiser->setSourceOrder(order);
    }
    visit_parts(*value, Use::kept);
  }

  void visit_kept_parts(clang::Expr& value) { visit_parts(value, Use::kept); }

  Found take() { return std::move(found_); }

 private:
  bool is_predicate(clang::Expr& expression, Use use) const {
    if (!expression.isPRValue() || !expression.getType()->isScalarType()) return false;
    switch (shape_of(context_, expression)) {
      case Shape::compound: return true;
      case Shape::comparison: return use != Use::other;
      case Shape::boolean_variable: return use == Use::tested || use == Use::returned;
      case Shape::other: break;
    }
    return use == Use::tested;
  }

  void add_predicate(Slot slot) {
    Split predicate = split(context_, slot, reading_);
    const std::vector<Split::Leaf> leaves = predicate.leaves;
    if (!leaves.empty()) found_.predicates.push_back(std::move(predicate));
    for (const Split::Leaf& leaf : leaves) {
      const Slot inner = below_wrappers(leaf.slot);
      if (inner != slot && shape_of(context_, expression_in(inner)) == Shape::compound) {
        visit(inner, Use::other);
      } else {
        visit_parts(**inner, Use::other);
      }
    }
  }

  /// The test of a range `for` is not written anywhere, so it is named after the range.
  void add_range(Slot test, const clang::CXXForRangeStmt& loop) {
    Split predicate = split(context_, test, reading_);
    if (predicate.leaves.size() != 1 || is_library_text(context_, loop.getForLoc())) return;
    const Written range = written_form(context_, *loop.getRangeInit());
    Clause& clause = predicate.predicate.clauses.front();
    clause.text = predicate.predicate.text = "more in " + range.text;
    clause.macro = predicate.predicate.macro = range.macro;
    found_.predicates.push_back(std::move(predicate));
  }

  void visit_parts(Stmt& statement, Use use) {
    if (auto* declarations = dyn_cast<clang::DeclStmt>(&statement)) {
      for (clang::Decl* declaration : declarations->decls()) {
        auto* variable = dyn_cast<clang::VarDecl>(declaration);
        // A static local's initialiser runs too, unless it is a constant, as in C it always is.
        if (variable != nullptr && variable->hasInit() && !variable->isConstexpr() &&
            (variable->hasLocalStorage() ||
             (context_.getLangOpts().CPlusPlus && !variable->hasConstantInitialization()))) {
          visit(variable->getInitAddress(), Use::kept);
        }
      }
      return;
    }
    if (auto* selection = dyn_cast<clang::SwitchStmt>(&statement)) {
      if (!is_library_text(context_, selection->getSwitchLoc()) &&
          !selection->getCond()->isIntegerConstantExpr(context_)) {
        found_.switches.push_back(selection);
      }
    }
    for (Stmt*& part : statement.children()) {
      if (part == nullptr || !is_evaluated(context_, statement, part)) continue;
      const auto* loop = dyn_cast<clang::CXXForRangeStmt>(&statement);
      if (loop != nullptr && part == loop->getCond()) {
        add_range(&part, *loop);
      } else {
        visit(&part, use_of(statement, part, use));
      }
    }
  }

  Use use_of(const Stmt& parent, const Stmt* part, Use parents_use) const {
    if (part == condition_of(parent)) return is_users_test(parent, *part) ? Use::tested : Use::other;
    if (isa<clang::ReturnStmt>(parent)) return Use::returned;
    if (isa<clang::CallExpr, clang::InitListExpr, clang::CXXConstructExpr>(parent)) return Use::kept;
    const Use passed_on = parents_use == Use::tested ? Use::other : parents_use;
    if (const auto* binary = dyn_cast<clang::BinaryOperator>(&parent);
        binary != nullptr && part == binary->getRHS()) {
      if (binary->isAssignmentOp()) return Use::kept;
      if (binary->isCommaOp()) return passed_on;
    }
    return isa<clang::ParenExpr, clang::CastExpr, clang::ConditionalOperator, clang::ExprWithCleanups,
               clang::MaterializeTemporaryExpr>(parent)
               ? passed_on
               : Use::other;
  }

  /// A test in a library's macro is the user's only if the user wrote all of it, as with `assert`.
  bool is_users_test(const Stmt& parent, const Stmt& condition) const {
    const auto* choice = dyn_cast<clang::AbstractConditionalOperator>(&parent);
    if (!is_library_text(context_, choice != nullptr ? choice->getQuestionLoc() : parent.getBeginLoc()))
      return true;
    const auto& expression = *llvm::cast<clang::Expr>(&condition)->IgnoreParenImpCasts();
    return !is_library_text(context_, expression.getExprLoc()) &&
           written_form(context_, expression).macro.empty();
  }

  const clang::ASTContext& context_;
  Reading reading_;
  Found found_;
  std::set<const Stmt*> seen_;
};

}  // namespace

const Stmt* condition_of(const Stmt& statement) {
  if (const auto* branch = dyn_cast<clang::IfStmt>(&statement)) return branch->getCond();
  if (const auto* loop = dyn_cast<clang::WhileStmt>(&statement)) return loop->getCond();
  if (const auto* loop = dyn_cast<clang::DoStmt>(&statement)) return loop->getCond();
  if (const auto* loop = dyn_cast<clang::ForStmt>(&statement)) return loop->getCond();
  if (const auto* choice = dyn_cast<clang::AbstractConditionalOperator>(&statement)) return choice->getCond();
  return nullptr;
}

const Stmt* branch_that_runs(const clang::ASTContext& context, const clang::IfStmt& branch) {
  if (branch.isConsteval()) return branch.isNegatedConsteval() ? branch.getThen() : branch.getElse();
  return branch.getNondiscardedCase(context).value_or(nullptr);
}

bool is_evaluated(const clang::ASTContext& context, const Stmt& parent, const Stmt* part) {
  if (const auto* generic = dyn_cast<clang::GenericSelectionExpr>(&parent))
    return part == generic->getResultExpr();
  if (const auto* choice = dyn_cast<clang::ChooseExpr>(&parent)) return part == choice->getChosenSubExpr();
  if (const auto* call = dyn_cast<clang::CallExpr>(&parent)) return !call->isUnevaluatedBuiltinCall(context);
  if (const auto* lambda = dyn_cast<clang::LambdaExpr>(&parent)) return part != lambda->getBody();
  if (const auto* branch = dyn_cast<clang::IfStmt>(&parent);
      branch != nullptr && (branch->isConstexpr() || branch->isConsteval()))
    return part == branch->getInit() || part == branch_that_runs(context, *branch);
  return !isa<clang::UnaryExprOrTypeTraitExpr, clang::ConstantExpr, clang::PseudoObjectExpr,
              clang::CXXNoexceptExpr, clang::CXXTypeidExpr>(parent);
}

Found find_predicates(const clang::ASTContext& context, clang::FunctionDecl& function, Reading reading) {
  PredicateFinder finder(context, reading);
  if (auto* constructor = dyn_cast<clang::CXXConstructorDecl>(&function)) {
    for (clang::CXXCtorInitializer*& initialiser : constructor->inits()) {
      if (initialiser->isWritten()) finder.visit_initialiser(initialiser);
    }
  }
  Stmt* body = function.getBody();
  finder.visit(&body, Use::other);
  return finder.take();
}

Found find_predicates(const clang::ASTContext& context, clang::Expr& initialiser, Reading reading) {
  PredicateFinder finder(context, reading);
  finder.visit_kept_parts(initialiser);
  return finder.take();
}

}  // namespace logicov::frontend
