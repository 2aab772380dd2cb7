#include "frontend/instrument/pointer_dependence.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>
#include <clang/AST/Expr.h>
#include <clang/AST/TypeLoc.h>
#include <clang/Basic/SourceManager.h>

#include "frontend/driver/clang_versions.h"

namespace logicov::frontend {

bool PointerDependence::has_layout(clang::QualType type) {
  if (const auto* alias = type->getAs<clang::TypedefType>();
      alias != nullptr && has_bound(alias->getDecl()->getTypeSourceInfo()))
    return true;
  type = context_.getBaseElementType(type);
  const clang::RecordDecl* record = type->getAsRecordDecl();
  if (record == nullptr)
    return type->isPointerType() || type->isReferenceType() || type->isMemberPointerType();
  if (const auto* full = llvm::dyn_cast<clang::CXXRecordDecl>(record);
      full != nullptr && full->hasDefinition()) {
    if (full->isDynamicClass() ||
        llvm::any_of(full->bases(), [&](const auto& base) { return has_layout(base.getType()); }))
      return true;
  }
  return llvm::any_of(record->fields(), [&](const clang::FieldDecl* field) {
    return has_layout(field->getType()) || is_dependent(*field);
  });
}

bool PointerDependence::has_bound(const clang::TypeSourceInfo* written) {
  if (written == nullptr) return false;
  for (clang::TypeLoc part = written->getTypeLoc(); !part.isNull() && !part.getType()->isFunctionType();
       part = part.getNextTypeLoc()) {
    if (const auto array = part.getAs<clang::ArrayTypeLoc>(); array && has_size(array.getSizeExpr()))
      return true;
    if (const auto alias = part.getAs<clang::TypedefTypeLoc>())
      return has_bound(alias.getTypePtr()->getDecl()->getTypeSourceInfo());
    const auto instance = part.getAs<clang::TemplateSpecializationTypeLoc>();
    for (unsigned index = 0; instance && index < instance.getNumArgs(); ++index) {
      const clang::TemplateArgument argument = instance.getArgLoc(index).getArgument();
      if (argument.getKind() == clang::TemplateArgument::Expression && has_size(argument.getAsExpr()))
        return true;
    }
  }
  return false;
}

bool PointerDependence::is_dependent(const clang::Decl& declaration) {
  // An initial value may name its own variable.
  if (!known_.try_emplace(&declaration, false).second) return known_[&declaration];
  bool result = false;
  if (const auto* constant = llvm::dyn_cast<clang::EnumConstantDecl>(&declaration)) {
    // One without a value of its own follows from the last that has one.
    for (const clang::EnumConstantDecl* one :
         llvm::cast<clang::EnumDecl>(constant->getDeclContext())->enumerators()) {
      if (one->getInitExpr() != nullptr) result = has_size(one->getInitExpr());
      if (one == constant) break;
    }
  } else if (const auto* field = llvm::dyn_cast<clang::FieldDecl>(&declaration)) {
    result = has_bound(field->getTypeSourceInfo()) || has_size(field->getBitWidth());
  } else if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(&declaration)) {
    const bool is_folded = variable->hasGlobalStorage() || variable->isConstexpr();
    result =
        has_bound(variable->getTypeSourceInfo()) || (is_folded && has_size(variable->getAnyInitializer()));
  }
  return known_[&declaration] = result;
}

bool PointerDependence::computes_size(const clang::FunctionDecl& function) {
  const clang::Stmt* body = function.getBody();
  if (!function.isConstexpr() || context_.getSourceManager().isInSystemHeader(function.getLocation()))
    return false;
  // It may call itself.
  if (!known_.try_emplace(body, false).second) return known_[body];
  const bool result = has_size(body);
  return known_[body] = result;
}

bool PointerDependence::shows_size(const clang::Stmt& code) {
  if (const auto* size = llvm::dyn_cast<clang::UnaryExprOrTypeTraitExpr>(&code)) {
    return has_layout(size->getTypeOfArgument()) ||
           (size->isArgumentType() ? has_bound(size->getArgumentTypeInfo())
                                   : has_size(size->getArgumentExpr()));
  }
  if (const auto* offset = llvm::dyn_cast<clang::OffsetOfExpr>(&code))
    return has_layout(offset->getTypeSourceInfo()->getType());
  if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(&code))
    return is_dependent(*member->getMemberDecl());
  const auto* reference = llvm::dyn_cast<clang::DeclRefExpr>(&code);
  return reference != nullptr && is_dependent(*reference->getDecl());
}

bool PointerDependence::counts_elements(const clang::Stmt& code) {
  const auto* division = llvm::dyn_cast<clang::BinaryOperator>(&code);
  if (division == nullptr || division->getOpcode() != clang::BO_Div) return false;
  const auto* whole =
      llvm::dyn_cast<clang::UnaryExprOrTypeTraitExpr>(division->getLHS()->IgnoreParenImpCasts());
  const auto* element =
      llvm::dyn_cast<clang::UnaryExprOrTypeTraitExpr>(division->getRHS()->IgnoreParenImpCasts());
  if (whole == nullptr || element == nullptr || whole->isArgumentType()) return false;
  const clang::ArrayType* array = context_.getAsArrayType(whole->getTypeOfArgument());
  if (array == nullptr ||
      !context_.hasSameUnqualifiedType(array->getElementType(), element->getTypeOfArgument()))
    return false;
  const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(whole->getArgumentExpr()->IgnoreParens());
  return name != nullptr ? !has_bound(llvm::cast<clang::DeclaratorDecl>(name->getDecl())->getTypeSourceInfo())
                         : !has_size(whole->getArgumentExpr());
}

bool PointerDependence::has_template_argument(const clang::Stmt& code) {
  const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(&code);
  if (name == nullptr) return false;
  const auto has_sized = [&](const clang::TemplateArgument& argument) {
    return argument.getKind() == clang::TemplateArgument::Expression && has_size(argument.getAsExpr());
  };
  const clang::Type* scope = qualifying_type(*name);
  const auto* instance = scope != nullptr ? scope->getAs<clang::TemplateSpecializationType>() : nullptr;
  return (instance != nullptr && llvm::any_of(instance->template_arguments(), has_sized)) ||
         llvm::any_of(name->template_arguments(),
                      [&](const clang::TemplateArgumentLoc& one) { return has_sized(one.getArgument()); });
}

bool PointerDependence::has_size(const clang::Stmt* code) {
  const auto* call = llvm::dyn_cast_or_null<clang::CallExpr>(code);
  if (const clang::FunctionDecl* callee = call != nullptr ? call->getDirectCallee() : nullptr;
      callee != nullptr && computes_size(*callee))
    return true;
  return code != nullptr && !counts_elements(*code) &&
         (shows_size(*code) || has_template_argument(*code) ||
          llvm::any_of(code->children(), [&](const clang::Stmt* part) { return has_size(part); }));
}

}  // namespace logicov::frontend
