#include "frontend/instrument/tree.h"
#include "frontend/driver/clang_versions.h"
#include "frontend/predicates/splitting.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/Expr.h>
#include <fmt/format.h>

namespace logicov::frontend {
namespace {

using clang::Expr;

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
    set_symbol(*function, name);
    function->addAttr(clang::NoThrowAttr::CreateImplicit(context));
  }
  return function;
}

}  // namespace

clang::QualType Tree::void_type() const {
  return context_.VoidTy;
}

Expr* Tree::call_with(std::string_view name, clang::QualType result, const std::vector<Expr*>& arguments) {
  std::vector<clang::QualType> types;
  for (const Expr* argument : arguments) types.push_back(argument->getType());
  clang::FunctionDecl*& function = declared_[std::string(name)];
  if (function == nullptr) function = declare(context_, name, result, types);
  const clang::SourceLocation place =
      arguments.empty() ? clang::SourceLocation() : arguments.back()->getExprLoc();
  auto* reference = clang::DeclRefExpr::Create(context_, {}, {}, function, false, place, function->getType(),
                                               clang::VK_PRValue);
  Expr* callee =
      convert(reference, context_.getPointerType(function->getType()), clang::CK_FunctionToPointerDecay);
  return clang::CallExpr::Create(context_, callee, arguments, result, clang::VK_PRValue, place, {});
}

Expr* Tree::call(std::string_view name, std::uint32_t index, Expr* value) {
  return value != nullptr ? call_with(name, value->getType(), {number(index), value})
                          : call_with(name, context_.BoolTy, {number(index)});
}

Expr* Tree::pass(std::string_view name, std::uint32_t index, Expr* value) {
  // Two types of one name, such as two local enumerations, may differ in size.
  return call(fmt::format("{} {} {}", name, value->getType().getCanonicalType().getAsString(),
                          context_.getTypeSize(value->getType())),
              index, value);
}

Expr* Tree::number(std::uint32_t value) {
  return clang::IntegerLiteral::Create(context_, llvm::APInt(context_.getIntWidth(context_.IntTy), value),
                                       context_.IntTy, {});
}

Expr* Tree::convert(Expr* value, clang::QualType type, clang::CastKind kind) {
  return clang::ImplicitCastExpr::Create(context_, type, kind, value, nullptr, clang::VK_PRValue, {});
}

Expr* Tree::truth_of(Expr* scalar) {
  return scalar->getType()->isBooleanType()
             ? scalar
             : convert(scalar, context_.BoolTy, cast_to_truth(scalar->getType()));
}

Expr* Tree::join(clang::BinaryOperatorKind kind, Expr* left, Expr* right) {
  return clang::BinaryOperator::Create(context_, left, right, kind, context_.IntTy, clang::VK_PRValue,
                                       clang::OK_Ordinary, right->getExprLoc(), {});
}

Expr* Tree::sequence(Expr* first, Expr* then) {
  return clang::BinaryOperator::Create(context_, first, then, clang::BO_Comma, then->getType(),
                                       then->getValueKind(), then->getObjectKind(), then->getExprLoc(), {});
}

Expr* Tree::choose(Expr* condition, Expr* if_true, Expr* if_false) {
  const clang::SourceLocation place = if_false->getExprLoc();
  return new (context_) clang::ConditionalOperator(
      condition, place, if_true, place, if_false, if_false->getType(), clang::VK_PRValue, clang::OK_Ordinary);
}

Expr* Tree::value_of(clang::VarDecl& variable, clang::SourceLocation place) {
  // Otherwise Clang would leave out a variable that nothing else uses.
  variable.setIsUsed();
  auto* reference = clang::DeclRefExpr::Create(context_, {}, {}, &variable, false, place, variable.getType(),
                                               clang::VK_LValue);
  return convert(reference, variable.getType().getUnqualifiedType(), clang::CK_LValueToRValue);
}

clang::OpaqueValueExpr* Tree::name(Expr* value) {
  return new (context_) clang::OpaqueValueExpr(value->getExprLoc(), value->getType(), clang::VK_PRValue,
                                               clang::OK_Ordinary, value);
}

Expr* Tree::with(std::vector<Expr*> named, Expr* result) {
  named.push_back(result);
  return clang::PseudoObjectExpr::Create(context_, result, named, named.size() - 1);
}

Expr* Tree::around(Expr* before, Expr* value, Expr* after) {
  Expr* named = new (context_) clang::OpaqueValueExpr(value->getExprLoc(), value->getType(),
                                                      value->getValueKind(), clang::OK_Ordinary, value);
  std::vector<Expr*> steps{before, named, after};
  std::erase(steps, nullptr);
  return clang::PseudoObjectExpr::Create(context_, value, steps, before != nullptr ? 1 : 0);
}

clang::VarDecl* Tree::declaration_for(Expr* value, clang::FunctionDecl& function) {
  auto* variable =
      clang::VarDecl::Create(context_, &function, {}, {}, nullptr, value->getType(), nullptr, clang::SC_None);
  variable->setInit(value);
  return variable;
}

clang::Stmt* Tree::edited(clang::Stmt* node) {
  if (node == nullptr) return nullptr;
  // The copy of a skipped clause shares its nodes with the clause, and instances of a template may share
  // some.
  if (const auto known = done_.find(node); known != done_.end()) return known->second;
  for (clang::Stmt*& part : node->children()) part = edited(part);
  clang::Stmt* result = node;
  if (const auto edits = edits_.find(node); edits != edits_.end()) {
    for (const Edit& edit : edits->second) result = edit(result);
  }
  return done_[node] = done_[result] = result;
}

void Tree::apply_edits(clang::FunctionDecl& function) {
  if (!edits_.empty()) function.setBody(edited(function.getBody()));
}

}  // namespace logicov::frontend
