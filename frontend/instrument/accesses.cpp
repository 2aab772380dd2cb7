#include "frontend/instrument/accesses.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>

#include "frontend/driver/source_text.h"
#include "frontend/instrument/markers.h"
#include "frontend/predicates/finding.h"
#include "frontend/predicates/splitting.h"

namespace logicov::frontend {
namespace {

using clang::Expr;
using llvm::dyn_cast;

/// The way to a variable or a field, such as `list->head.size`.
struct AccessPath {
  const clang::VarDecl* root = nullptr;
  std::string text;
  unsigned pointers = 0;  ///< How many it follows.
  bool may_move = false;  ///< It follows one that is in memory, or has an open index.
};

std::optional<AccessPath> path_of(const Expr& place) {
  const Expr* bare = place.IgnoreParenImpCasts();
  if (llvm::isa<clang::CXXThisExpr>(bare)) return AccessPath{};
  if (const auto* name = dyn_cast<clang::DeclRefExpr>(bare)) {
    const auto* variable = dyn_cast<clang::VarDecl>(name->getDecl());
    if (variable == nullptr || name->refersToEnclosingVariableOrCapture()) return std::nullopt;
    return AccessPath{variable, variable->getNameAsString()};
  }
  const auto* member = dyn_cast<clang::MemberExpr>(bare);
  const auto* element = dyn_cast<clang::ArraySubscriptExpr>(bare);
  if (element == nullptr && (member == nullptr || !llvm::isa<clang::FieldDecl>(member->getMemberDecl())))
    return std::nullopt;
  const Expr* base = (member != nullptr ? member->getBase() : element->getBase())->IgnoreParenImpCasts();
  std::optional<AccessPath> path = path_of(*base);
  if (!path) return std::nullopt;
  if (base->getType()->isPointerType()) {
    ++path->pointers;
    path->may_move |= !llvm::isa<clang::DeclRefExpr, clang::CXXThisExpr>(base);
  }
  if (member != nullptr) {
    const std::string name = member->getMemberDecl()->getNameAsString();
    path->text += path->text.empty() || name.empty() ? name : (member->isArrow() ? "->" : ".") + name;
    return path;
  }
  const auto* number = dyn_cast<clang::IntegerLiteral>(element->getIdx()->IgnoreParenImpCasts());
  const std::optional<AccessPath> index = path_of(*element->getIdx());
  if (number == nullptr && !index) return std::nullopt;
  path->text += '[' + (index ? index->text : std::to_string(number->getValue().getZExtValue())) + ']';
  path->may_move |= index.has_value();
  return path;
}

}  // namespace

Accesses::Accesses(Tree& tree, Unit& unit, clang::FunctionDecl& function, bool tracks_data,
                   KnownVariables& variables)
    : tree_(tree), unit_(unit), function_(function), tracks_data_(tracks_data), variables_(variables) {
  find_changed(function.getBody());
}

void Accesses::find_changed(const clang::Stmt* code) {
  const auto* cast = llvm::dyn_cast_or_null<clang::ImplicitCastExpr>(code);
  if (code == nullptr || (cast != nullptr && cast->getCastKind() == clang::CK_LValueToRValue &&
                          llvm::isa<clang::DeclRefExpr>(cast->getSubExpr()->IgnoreParens())))
    return;
  if (const auto* name = dyn_cast<clang::DeclRefExpr>(code)) changed_.insert(name->getDecl());
  for (const clang::Stmt* part : code->children()) find_changed(part);
}

VariableId Accesses::variable_for(const clang::Decl* root, FlowVariable variable) {
  const auto [entry, is_new] = variables_.try_emplace({root, variable.name});
  if (is_new) entry->second = unit_.variables.add(std::move(variable));
  return entry->second;
}

std::optional<VariableId> Accesses::variable_in(const Expr& place) {
  const bool is_named = llvm::isa<clang::DeclRefExpr, clang::MemberExpr>(place.IgnoreParens());
  const std::optional<AccessPath> path = tracks_data_ && is_named &&
                                                 is_small_scalar(tree_.context(), place.getType()) &&
                                                 !place.getType().isVolatileQualified()
                                             ? path_of(place)
                                             : std::nullopt;
  if (!path || is_library_text(tree_.context(), place.getExprLoc())) return std::nullopt;
  const clang::VarDecl* root = path->root;
  const bool is_global = root != nullptr && root->hasGlobalStorage();
  // A local that is declared in a loop is a new one in each round.
  const bool may_move =
      path->may_move ||
      (root != nullptr && (path->pointers != 0 || root->getType()->isReferenceType()) &&
       (!llvm::isa<clang::ParmVarDecl>(root) || (path->pointers != 0 && changed_.contains(root))));
  return variable_for(
      root != nullptr ? static_cast<const clang::Decl*>(root->getCanonicalDecl()) : &function_,
      {path->text, is_global && !may_move, !may_move});
}

bool Accesses::is_tracked(const clang::VarDecl& variable) const {
  return tracks_data_ && variable.hasLocalStorage() && !variable.getName().empty() &&
         is_small_scalar(tree_.context(), variable.getType()) && !variable.getType().isVolatileQualified();
}

PointId Accesses::add(FlowPoint::Kind kind, clang::SourceLocation place, VariableId variable) {
  FlowPoint point = model_;
  point.kind = kind;
  point.location = location_of(tree_.context(), place);
  point.variable = variable;
  return found_.emplace_back(unit_.points.add(std::move(point)));
}

std::vector<PointId> Accesses::points_in(clang::Stmt& code, const FlowPoint& prototype) {
  model_ = prototype;
  scan(&code);
  return std::exchange(found_, {});
}

Expr* Accesses::definition_of(clang::VarDecl& variable) {
  const PointId point = add(FlowPoint::Kind::definition, variable.getLocation(),
                            variable_for(variable.getCanonicalDecl(), {variable.getNameAsString()}));
  return tree_.pass(marker::kLoaded, index_of(point), tree_.value_of(variable, variable.getLocation()));
}

std::vector<PointId> Accesses::parameters(const FlowPoint& prototype) {
  model_ = prototype;
  std::vector<clang::Stmt*> statements;
  for (clang::ParmVarDecl* parameter : function_.parameters()) {
    if (is_tracked(*parameter) && llvm::isa<clang::CompoundStmt>(function_.getBody()))
      statements.push_back(definition_of(*parameter));
  }
  if (!statements.empty()) {
    tree_.edit(function_.getBody(), [&tree = tree_, statements](clang::Stmt* body) mutable {
      statements.push_back(body);
      return clang::CompoundStmt::Create(tree.context(), statements, {}, body->getBeginLoc(),
                                         body->getEndLoc());
    });
  }
  return std::exchange(found_, {});
}

void Accesses::scan_declarations(clang::DeclStmt& statement) {
  std::vector<clang::Decl*> group;
  for (clang::Decl* declaration : statement.decls()) {
    group.push_back(declaration);
    auto* variable = dyn_cast<clang::VarDecl>(declaration);
    if (variable == nullptr || !variable->hasLocalStorage() || !variable->hasInit() ||
        variable->isConstexpr())
      continue;
    scan(variable->getInit());
    if (is_tracked(*variable)) group.push_back(tree_.declaration_for(definition_of(*variable), function_));
  }
  tree_.edit(&statement, [&tree = tree_, &statement, group](clang::Stmt* same) mutable {
    statement.setDeclGroup(clang::DeclGroupRef::Create(tree.context(), group.data(), group.size()));
    return same;
  });
}

/// Clang evaluates the right side first, so the first store after the left side is the definition.
bool Accesses::scan_write(Expr& code) {
  auto* assignment = dyn_cast<clang::BinaryOperator>(&code);
  auto* step = dyn_cast<clang::UnaryOperator>(&code);
  if ((assignment == nullptr || !assignment->isAssignmentOp()) &&
      (step == nullptr || !step->isIncrementDecrementOp()))
    return false;
  Expr* place = assignment != nullptr ? assignment->getLHS() : step->getSubExpr();
  if (assignment != nullptr) scan(assignment->getRHS());
  scan(place);
  const std::optional<VariableId> variable = variable_in(*place);
  if (!variable) return true;
  const bool is_update = assignment == nullptr || assignment->isCompoundAssignmentOp();
  if (is_update) add(FlowPoint::Kind::use, place->getExprLoc(), *variable);
  const PointId point = add(FlowPoint::Kind::definition, place->getExprLoc(), *variable);
  tree_.edit(place, [&tree = tree_, point, is_update](clang::Stmt* same) {
    return tree.sequence(tree.call(is_update ? marker::kUpdates : marker::kStores, index_of(point)),
                         llvm::cast<Expr>(same));
  });
  return true;
}

/// An argument may never come back, so the point stands after the last one that does anything.
void Accesses::add_call(clang::CallExpr& call) {
  const clang::ASTContext& context = tree_.context();
  if (llvm::isa<clang::CXXOperatorCallExpr, clang::UserDefinedLiteral>(call) ||
      is_library_text(context, call.getExprLoc()) ||
      (call.getDirectCallee() != nullptr &&
       (llvm::isa<clang::CXXConversionDecl>(call.getDirectCallee()) || call.getBuiltinCallee() != 0)))
    return;
  const PointId point = add(FlowPoint::Kind::call, call.getExprLoc());
  unit_.points[point].text = shortened(written_form(context, call).text);
  const auto arguments = llvm::reverse(call.arguments());
  const auto last =
      llvm::find_if(arguments, [&](const Expr* argument) { return argument->HasSideEffects(context); });
  const bool follows =
      last != arguments.end() && (*last)->isPRValue() && is_small_scalar(context, (*last)->getType());
  tree_.edit(follows ? *last : &call, [&tree = tree_, point, follows](clang::Stmt* same) {
    auto* value = llvm::cast<Expr>(same);
    return follows ? tree.pass(marker::kAfter, index_of(point), value)
                   : tree.sequence(tree.call(marker::kAt, index_of(point)), value);
  });
}

void Accesses::scan_parts(clang::Stmt& code) {
  const auto* binary = dyn_cast<clang::BinaryOperator>(&code);
  const bool may_skip = llvm::isa<clang::AbstractConditionalOperator, clang::StmtExpr>(code) ||
                        (binary != nullptr && binary->isLogicalOp());
  const bool was_conditional = model_.is_conditional;
  model_.is_conditional |= llvm::isa<clang::StmtExpr>(code);
  for (clang::Stmt* part : code.children()) {
    if (part != nullptr && is_evaluated(tree_.context(), code, part)) scan(part);
    model_.is_conditional |= may_skip;
  }
  model_.is_conditional = was_conditional;
}

void Accesses::scan(clang::Stmt* code) {
  if (auto* declarations = dyn_cast<clang::DeclStmt>(code)) return scan_declarations(*declarations);
  if (llvm::isa<clang::AsmStmt>(code) || (llvm::isa<Expr>(code) && scan_write(*llvm::cast<Expr>(code))))
    return;
  scan_parts(*code);
  if (auto* call = dyn_cast<clang::CallExpr>(code)) return add_call(*call);
  const auto* cast = dyn_cast<clang::ImplicitCastExpr>(code);
  const std::optional<VariableId> variable =
      cast != nullptr && cast->getCastKind() == clang::CK_LValueToRValue ? variable_in(*cast->getSubExpr())
                                                                         : std::nullopt;
  if (!variable) return;
  const PointId point = add(FlowPoint::Kind::use, cast->getExprLoc(), *variable);
  tree_.edit(code, [&tree = tree_, point](clang::Stmt* same) {
    return tree.pass(marker::kLoaded, index_of(point), llvm::cast<Expr>(same));
  });
}

}  // namespace logicov::frontend
